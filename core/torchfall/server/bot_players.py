"""Plays those of a run's players that are bots. Each sees what a client would, without a socket."""

from collections.abc import Callable
from functools import partial

from torchfall.api.space import TICKS_PER_SECOND
from torchfall.bots.bot import THINK_TICKS, Bot
from torchfall.client.view import RoomView, View
from torchfall.engine.commands import act, pick
from torchfall.engine.state import Player, World
from torchfall.protocol import messages
from torchfall.protocol.catalog import Catalog
from torchfall.protocol.snapshots import frame_of
from torchfall.rules.travel import travel
from torchfall.server import observe
from torchfall.server.build_catalog import describe
from torchfall.server.room_frame import RoomFrame


def _command(
    player: Player, message: messages.Pick | messages.Travel | messages.Act
) -> Callable[[], object]:
    match message:
        case messages.Pick():
            return partial(pick, player, message.serial, message.option)
        case messages.Travel():
            return partial(travel, player, message.x, message.y)
    action = player.world.registry["actions"].ids[message.action]
    return partial(act, player, action, player.x, player.y)


class BotPlayers:
    """Call `play` before each tick."""

    def __init__(self, world: World) -> None:
        self._world = world
        self.bots: dict[Player, Bot] = {}
        self._count = 0
        self._catalog: Catalog | None = None
        self._stamps: dict[int, tuple[object, ...]] = {}

    def _follow(self, players: list[Player]) -> None:
        world = self._world
        if self._catalog is None or self._catalog.edition != world.registry.edition:
            self._catalog = describe(world.registry)
        for player in (each for each in players if each not in self.bots):
            self.bots[player] = Bot(View(self._catalog), f"{world.seed}/{self._count}")
            self._count += 1
        if len(self.bots) > len(players):
            self.bots = {player: self.bots[player] for player in players}
            self._stamps.clear()
        for bot in self.bots.values():
            bot.view.catalog = self._catalog

    def play(self) -> list[Player]:
        """Returns those that have looked around."""
        if not (players := [each for each in self._world.players if each.is_bot]):
            return []
        self._follow(players)
        frames, looked = dict[int, RoomFrame](), []
        for player, bot in self.bots.items():
            if bot.about_to_think:
                self._show(player, bot.view, frames)
                looked.append(player)
                if answer := bot.answer():
                    self._world.commands.append(_command(player, answer))
            player.pending.append(bot.controls(player.x, player.y))
        return looked

    def _show(self, player: Player, view: View, frames: dict[int, RoomFrame]) -> None:
        room, tick = player.room, self._world.tick
        if self._stamps.get(player.id) != (stamp := observe.room_stamp(room, player)):
            self._stamps[player.id] = stamp
            view.room = RoomView(observe.room_data(room, player), view.catalog)
            view.minimap = observe.minimap(player)
        if room.serial not in frames:
            frames[room.serial] = RoomFrame(room)
        view.tick, view.frame = tick, frame_of(frames[room.serial].seen_by(player))
        view.own, view.kit = observe.own(player), observe.kit(player)
        if tick % TICKS_PER_SECOND < THINK_TICKS:
            if player.is_simulated:
                view.windows = observe.hud(player)  # only to find faults
            view.minimap = observe.minimap(player)
            view.party = [observe.member(each, []) for each in self._world.players]
        if (player.menu.serial if player.menu else 0) != view.menu.serial:
            view.menu, view.relics = observe.menu(player), observe.relics(player)
        player.notices.clear()
