"""A whole run with no window or socket, as fast as it goes. Bots see what a client would."""

from collections.abc import Callable, Sequence
from typing import Any, BinaryIO, Literal

from msgspec import Struct, field

from torchfall import api
from torchfall.content.registry import Registry
from torchfall.engine.faults import Fault
from torchfall.engine.generation import Blueprint
from torchfall.engine.state import Player, Room, World
from torchfall.engine.tick import step
from torchfall.engine.worlds import begin
from torchfall.errors import unknown
from torchfall.handles.game import add_player, new_world
from torchfall.lua.mods import Mods
from torchfall.rules.relics import relics_of
from torchfall.saves.state_hash import state_hash
from torchfall.server.bot_players import BotPlayers
from torchfall.server.recorder import RunRecorder
from torchfall.server.served_content import ServedContent

TICKS_PER_FLOOR = 60 * 60 * 20
PROGRESS_TICKS = 600


class PlayerResult(Struct):
    """What one bot was, held and dealt."""

    hero: str = field(name="class")
    relics: dict[str, int]
    damage_dealt: float


class Result(Struct):
    """How a simulated run has ended, as `torchfall simulate --json` prints it."""

    outcome: Literal["won", "lost", "timeout"]
    ticks: int
    floors_cleared: int
    kills: int
    state_hash: str
    faults: list[Fault]
    winner: str
    players: list[PlayerResult]
    floors: list[str]
    """The ids of the floor plans, in order."""
    bosses: list[str]
    rooms: list[str]
    """The id of each fight's generator, in order."""
    layouts: list[str]
    """Those of them that were rooms of the type `fight`."""
    met: dict[str, Any]
    """What plugins have put in `game.storage("statistics")`, such as `aims` and `events`."""


def _gift(registry: Registry, typed: str) -> str:
    known = [each.id for each in (*registry.all(api.Relic), *registry.all(api.Gear))]
    named = [id for id in known if typed.lower() in (id.lower(), id.partition(":")[2].lower())]
    if len(named) != 1:
        raise unknown("relic, weapon or item", typed, named or known)
    return named[0]


class Simulation:
    """A world in which every player is a bot. Classes are dealt in turn, starting by the seed."""

    def __init__(
        self,
        mods: Mods,
        seed: int,
        *,
        players: int = 1,
        floors: int = 0,
        mode: str | None = None,
        difficulty: str = "",
        invulnerable: bool = False,
        hero_class: str | None = None,
        given: Sequence[tuple[str, int]] = (),
        conditions: Sequence[str] = (),
    ) -> None:
        """Each bot is `given` those things, by id and count, at the start."""
        self._mods, registry = mods, mods.registry
        rules = registry.find(api.Mode, mode)
        self.world = world = new_world(
            registry, rules, seed, floors, difficulty=difficulty, under=conditions
        )
        chosen = registry.find(api.HeroClass, hero_class)
        heroes = [chosen] if hero_class else registry.all(api.HeroClass)
        gifts = [(_gift(registry, typed), count) for typed, count in given]
        self._floors, self._bosses, self._fights = (
            [world.current_floor_plan.id],
            dict[int, str](),
            dict[int, Blueprint](),
        )
        self._layout = world.layout
        self._players: list[Player] = []
        self.bots = BotPlayers(world)
        for index in range(players):
            player = add_player(world, f"Bot {index + 1}", heroes[(seed + index) % len(heroes)])
            player.invulnerable, player.is_simulated = invulnerable, True
            for gift, count in gifts:
                player.give(gift, count)
            self._players.append(player)
        begin(world)
        self._recording: tuple[RunRecorder, ServedContent] | None = None

    def record(self, file: BinaryIO) -> RunRecorder:
        """From now on, until the recorder is closed."""
        content = ServedContent(self._mods.registry)
        self._recording = RunRecorder(self.world, content, file), content
        return self._recording[0]

    def step(self) -> None:
        self._mods.update(self.world)
        for player in self.bots.play():
            self._note_progress(player.room)
        step(self.world)
        if self._recording:
            recorder, content = self._recording
            if content.registry is not self.world.registry:
                content.revise(self.world.registry)
            recorder.before_sending([])
            recorder.after_sending()

    def _note_progress(self, room: Room) -> None:
        if self._layout is not self.world.layout:
            self._layout = self.world.layout
            self._floors.append(self._layout.definition.id)
        if enemies := room.entities(api.Layer.ENEMY) if room.is_locked else []:
            self._fights.setdefault(room.serial, room.blueprint)
            bosses = {
                each.id: each.definition.id for each in enemies if "boss" in each.definition.tags
            }
            self._bosses |= bosses

    def run(self, ticks: int = 0, progress: Callable[[World], object] | None = None) -> Result:
        world = self.world
        limit = ticks or TICKS_PER_FLOOR * world.last_floor
        while world.outcome is None and world.tick < limit and not world.waits_for_a_mod:
            self.step()
            if progress and world.tick % PROGRESS_TICKS == 0:
                progress(world)
        self._mods.update(world)
        players = [
            PlayerResult(each.hero.id, {r.id: n for r, n in relics_of(each)}, each.row.damage_dealt)
            for each in self._players
        ]
        return Result(
            outcome=world.outcome or "timeout",
            ticks=world.tick,
            floors_cleared=world.floors_cleared,
            kills=world.kills,
            state_hash=state_hash(world),
            faults=[*self._mods.faults, *world.faults.all],
            winner=world.winner,
            players=players,
            floors=list(self._floors),
            bosses=list(self._bosses.values()),
            rooms=[room.generator for room in self._fights.values()],
            layouts=[room.generator for room in self._fights.values() if room.plan.type == "fight"],
            met=dict(world.storages.get("statistics", {})),
        )
