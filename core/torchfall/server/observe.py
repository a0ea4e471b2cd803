"""What a player may know of the world. Clients and windowless bots are both fed from here."""

import math
from collections.abc import Iterable
from itertools import chain
from operator import attrgetter

import numpy as np

from torchfall import api
from torchfall.kernels import frames
from torchfall.kernels.tables import Rows
from torchfall.protocol import messages, snapshots
from torchfall.protocol.snapshots import Frame, deflate
from torchfall.sim.entity import SimEntity
from torchfall.sim.gear import ABILITY, cooldown_name
from torchfall.sim.interaction import verb_for
from torchfall.sim.player import SimPlayer
from torchfall.sim.room import SimRoom
from torchfall.sim.world import World
from torchfall.text import shortened

MOST_WIDGETS = 16
_PLAYERS = int(api.Layer.PLAYER)
_motion_of = attrgetter(*messages.Motion.__struct_fields__)


def _family(entity: SimEntity) -> list[SimEntity]:
    return [entity, *(each for child in entity.children for each in _family(child))]


def _actors(room: SimRoom) -> Rows:
    bodies = room.world.bodies.used
    slots = frames.in_room(bodies, room.number)
    if hidden := [e.slot for p in room.world.absent if p.place is room for e in _family(p)]:
        slots = slots[~np.isin(slots, hidden)]
    actors = np.empty(len(slots), snapshots.ACTOR)
    frames.copy_actors(bodies, slots, actors)
    interactive = room.world.population.by_component.get(api.Interactive, {})
    if ids := [each.id for each in interactive.values() if each.place is room and verb_for(each)]:
        actors["flags"][actors["id"].searchsorted(ids)] |= snapshots.PROMPTS
    return actors


def _shots(room: SimRoom) -> Rows:
    flying = room.world.shots.table.used
    slots = frames.in_room(flying, room.number)
    shots = np.empty(len(slots), snapshots.SHOT)
    frames.copy_shots(flying, slots, _PLAYERS, shots)
    return shots


class RoomFrame:
    """A room at one moment, and whose each part of it is."""

    def __init__(self, room: SimRoom) -> None:
        recent, owners = room.cues.recent(room.world.tick), room.world.population.owners
        cues = np.frombuffer(np.fromiter(chain.from_iterable(recent), np.int32), snapshots.CUE)
        self._whole = Frame(_actors(room), _shots(room), cues)
        self._cue_owners = np.array([owners.get(cue.entity, 0) for cue in recent] if owners else [])
        self.is_public = not (self._whole.actors["owner"].any() or self._cue_owners.any())
        """Whether everyone sees the same of it."""

    def seen_by(self, player: SimPlayer) -> Frame:
        """Without the entities that another player owns, and their cues."""
        if self.is_public:
            return self._whole
        actors, shots, cues = self._whole
        owners, cue_owners = actors["owner"], self._cue_owners
        return Frame(
            actors[(owners == 0) | (owners == player.id)],
            shots,
            cues[(cue_owners == 0) | (cue_owners == player.id)],
        )


def room_stamp(room: SimRoom) -> tuple[object, ...]:
    """Changes whenever `room_data` would."""
    return room.serial, room.version, room.hidden_doors, room.music, room.darkness, room.zoom


def _within(value: float, low: float, high: float) -> float:
    """A plugin may have set anything, even NaN."""
    return float(min(high, max(low, value)))


def room_data(room: SimRoom) -> messages.RoomData:
    height, width = room.tiles.shape
    sounds, light = room.world.registry["sounds"], 1 - _within(room.darkness, 0, 1)
    ambient = bytes.fromhex(room.world.current_floor_plan.ambient[1:])
    return messages.RoomData(
        room.serial, room.plan.x, room.plan.y, width, height,
        deflate(room.tiles.astype("<u2").tobytes()), deflate(room.solid.astype("<u2").tobytes()),
        room.locked, "#" + bytes(round(part * light) for part in ambient).hex(),
        sounds.number(room.music if room.music in sounds else ""), _within(room.zoom, 1, 2),
    )  # fmt: skip


def own(
    player: SimPlayer, applied: int = 0, watched: SimPlayer | None = None, tick_seconds: float = 0
) -> messages.Own:
    motion, tick = messages.Motion(*_motion_of(player.row)), player.world.tick
    names = [cooldown_name(gear) if gear else "" for gear in player.gear] + [ABILITY]
    waits = [max(0, player.ready_at.get(name, 0) - tick) for name in names]
    microseconds = min(round(tick_seconds * 1e6), messages.MAX_COUNT)
    return messages.Own(
        player.id, applied, player.alive, (watched or player).id, motion,
        math.ceil(player.health), math.ceil(player.max_health), int(player.energy),
        waits, microseconds, player.actions_only, round(player.charge * 100),
    )  # fmt: skip


def _goal(player: SimPlayer) -> messages.Goal:
    objective, world = player.world.objective, player.world
    target, deadline = objective.target, objective.deadline
    seconds = None if deadline is None else max(0, math.ceil(deadline - world.time))
    is_visible = isinstance(target, SimEntity) and target.row.owner in (0, player.id)
    if target and is_visible and target.alive and target.room in player.discovered.values():
        place = target.room.plan.x, target.room.plan.y
        return messages.Goal(shortened(objective.text), seconds, place, target.id)
    return messages.Goal(shortened(objective.text), seconds, None, 0)


def kit(player: SimPlayer) -> messages.Kit:
    world, focus, registry = player.world, player.focus, player.world.registry
    prompt = None
    if focus and not focus.removed and (verb := verb_for(focus)):
        prompt = messages.Prompt(focus.id, focus.row.kind, shortened(verb), player.quote)
    widgets = [
        (registry["sprites"].number(widget.icon), shortened(text))
        for widget in world.widgets
        if (text := world.faults.call(widget.text, player))
    ]
    slots, coins = _slots(player), int(player.coins)
    cursor = messages.Cursor(*player.cursor[:4]) if player.cursor else None
    actions = [registry["actions"].number(a.id) for a in world.actions if player.has_action(a)]
    goal, widgets = _goal(player), widgets[:MOST_WIDGETS]
    return messages.Kit(player.row.kind, slots, coins, prompt, goal, widgets, cursor, actions)


def menu(player: SimPlayer) -> messages.Menu:
    if (shown := player.menu) is None:
        return messages.Menu()
    options = [
        (shortened(option), icon, shortened(note))
        for option, (icon, note) in zip(shown.options, shown.details, strict=True)
    ]
    return messages.Menu(shown.serial, shortened(shown.title), shortened(shown.text), options)


def minimap(player: SimPlayer) -> messages.Minimap:
    sprites = player.world.registry["sprites"]
    rooms = [
        messages.MapRoom(
            room.plan.x, room.plan.y, room.plan.doors & ~int(room.hidden_doors),
            sprites.number(room.blueprint.icon if room.blueprint.icon in sprites else ""),
            bool(room.waypoint),
        )
        for room in player.discovered.values()
    ]  # fmt: skip
    return messages.Minimap(player.world.floor, rooms)


def party(world: World, awaited: Iterable[SimPlayer] = ()) -> messages.Party:
    return messages.Party(
        [
            messages.Member(
                player.id, player.name, player.row.kind,
                math.ceil(player.health), math.ceil(player.max_health),
                player.place.plan.x, player.place.plan.y, player.away,
            )
            for player in (*world.party, *awaited)
        ]
    )  # fmt: skip


def _slots(player: SimPlayer) -> list[int]:
    return [player.world.registry["things"].number(gear.id if gear else "") for gear in player.gear]


def _deeds(player: SimPlayer) -> messages.PlayerResult:
    counts, names = player.counts, ("kills", "damage_dealt", "damage_taken", "coins", "deaths")
    figures = [round(min(counts.get(name, 0), messages.MAX_COUNT)) for name in names]
    return messages.PlayerResult(
        player.name, player.row.kind, _slots(player), *(*figures, embers(player))
    )


def embers(player: SimPlayer) -> int:
    return int(_within(player.embers, 0, messages.MAX_COUNT)) * player.world.rules.saved


def summary(world: World, *, saved: bool = False) -> messages.Summary:
    return messages.Summary(
        world.outcome == "won", world.seed, world.floors_cleared, round(world.time), world.kills,
        shortened(world.current_mode.floors_called), shortened(world.difficulty),
        [_deeds(player) for player in world.party], not world.outcome, saved and not world.outcome,
    )  # fmt: skip
