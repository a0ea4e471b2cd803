"""The sandbox: a test room, and commands with which a modder tries things out."""

from torchfall.api import Action, ChatCommand, HudWidget, Manifest, Mode, RoomGenerator, hookimpl
from torchfall_sandbox import commands, keys, room


@hookimpl
def torchfall_manifest() -> Manifest:
    return Manifest(namespace="base", requires=("assets",))


@hookimpl
def torchfall_modes() -> list[Mode]:
    return [room.SANDBOX]


@hookimpl
def torchfall_room_generators() -> list[RoomGenerator]:
    return [room.TEST_ROOM]


@hookimpl
def torchfall_chat_commands() -> list[ChatCommand]:
    return [*commands.COMMANDS]


@hookimpl
def torchfall_actions() -> list[Action]:
    return [*keys.ACTIONS]


@hookimpl
def torchfall_hud_widgets() -> list[HudWidget]:
    return [HudWidget("sandbox", text=keys.state, mode="sandbox")]
