"""What a player does besides moving: an action, a chat command, or answering a menu or a cursor.

A server queues these in `World.commands`, so that they happen inside the tick.
"""

from collections.abc import Callable

from torchfall import api
from torchfall.engine.bodies import cue
from torchfall.engine.events import deliver
from torchfall.engine.menus import next_page
from torchfall.engine.state import Player
from torchfall.protocol.cues import CueKind
from torchfall.protocol.placing import is_placeable


def has_action(player: Player, action: api.Action) -> bool:
    return (
        action.mode in ("", player.world.current_mode.id)
        and not player.away
        and (player.actions_only or not action.control)
        and (action.when is None or bool(player.world.faults.call(action.when, player)))
    )


def act(player: Player, id: str, x: float, y: float) -> None:
    """With the point that is aimed at. It goes by id, as its mod may have been reloaded."""
    if (action := player.world.registry["actions"].get(id)) and has_action(player, action):
        player.world.faults.call(action.run, player, x, y)


def drag(player: Player, id: str, start: tuple[float, float], x: float, y: float) -> None:
    action = player.world.registry["actions"].get(id)
    if action and action.on_drag and has_action(player, action):
        player.world.faults.call(action.on_drag, player, *start, x, y)


def release(player: Player, id: str, x: float, y: float) -> None:
    if (action := player.world.registry["actions"].get(id)) and action.on_release:
        player.world.faults.call(action.on_release, player, x, y)


def chat(player: Player, text: str, say: Callable[[str, str], object]) -> None:
    """`say` gets the text and the team that is to hear it, once the filter has had its say."""
    deliver(player.world, asked := api.Chat(player, text))
    if asked.text and not asked.cancelled:
        say(asked.text, asked.team)


def run_chat_command(player: Player, id: str, text: str, reply: Callable[[str], object]) -> None:
    command = player.world.registry[api.ChatCommand.kind].get(id)
    if command and (answer := player.world.faults.call(command.run, player, text)):
        reply(str(answer))


def pick(player: Player, serial: int, index: int | None) -> None:
    """Answer the open menu, or with no index, close it."""
    if (menu := player.menu) and menu.serial == serial:
        player.menu = None
        if index is not None and menu.later_pages:
            player.offers += 1
            player.menu = next_page(menu, player.offers)
        elif index is not None and index < len(menu.options):
            player.world.faults.call(menu.chosen, menu.options[index])


def point_at(player: Player, serial: int, cell: api.Cell | None) -> None:
    """Answer the cursor, or with no tile, give it up. After a wrong tile it stays."""
    if not (cursor := player.cursor) or cursor.serial != serial:
        return
    room, here = player.room, (player.x, player.y)
    if cell is None:
        player.cursor = None
    elif player.alive and is_placeable(
        cell,
        room.tiles,
        room.solid,
        cursor.tiles,
        here,
        cursor.reach,
        (cursor.columns, cursor.rows),
    ):
        player.cursor = None
        player.world.faults.call(cursor.chosen, *((side + 0.5) * api.TILE for side in cell))
    else:
        cue(player, CueKind.REFUSED)
