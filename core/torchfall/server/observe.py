"""What a player may know of the world. Clients and windowless bots are both fed from here."""

import math
from operator import attrgetter
from typing import Any

from torchfall import api
from torchfall.engine.commands import has_action
from torchfall.engine.fog import hidden_from
from torchfall.engine.interface import interface_of
from torchfall.engine.marks import TO_OWNER, marked
from torchfall.engine.players import totals
from torchfall.engine.rooms import solid_with
from torchfall.engine.state import Entity, Player, Room, World
from torchfall.handles.cards import offer_card
from torchfall.kernels.tables import FIRST_TEAM_BIT
from torchfall.protocol import messages
from torchfall.protocol.catalog import MOST_OF_A_KIND
from torchfall.protocol.snapshots import deflate
from torchfall.rules import attacks, prompts, slots
from torchfall.rules.abilities import ABILITY
from torchfall.rules.achievements import Progress
from torchfall.rules.conditions import conditions_of, ember_factor
from torchfall.rules.cooldowns import ticks_left
from torchfall.rules.relics import relics_of
from torchfall.rules.screen import Screen, own_objective
from torchfall.server import attack_plans
from torchfall.server.build_page import damage_sources
from torchfall.text import shortened
from torchfall.translatable import joined, tr

_motion_of = attrgetter(*messages.Motion.__struct_fields__)
_STEPS = [[side.step for side in api.Side if doors & side] for doors in range(16)]


def _known_obstacles(room: Room, player: Player) -> tuple[tuple[tuple[api.Cell, ...], int], ...]:
    hidden = hidden_from(player, room)
    return tuple(blocked for id, blocked in room.obstacles.items() if id not in hidden)


def room_stamp(room: Room, player: Player | None = None) -> tuple[object, ...]:
    """Changes whenever `room_data` would. In fog, a foe's new building does not change it."""
    version: object = room.version
    if room.fog and player:
        version = room.tiles.tobytes(), room.is_locked, _known_obstacles(room, player)
    return room.serial, version, room.hidden_doors, room.music, room.darkness, room.zoom


def _within(value: float, low: float, high: float) -> float:
    """A plugin may have set anything, even NaN."""
    return float(min(high, max(low, value)))


def _sound(world: World, id: str) -> int:
    sounds = world.registry["sounds"]
    return sounds.number(id if id in sounds else "")


def music(room: Room) -> tuple[int, int]:
    """Its number, and that of the layer which it gains in a fight."""
    plan = room.world.current_floor_plan
    layer = plan.music_layer if room.music == plan.music else ""
    return _sound(room.world, room.music), _sound(room.world, layer)


def own_music(player: Player) -> int:
    return _sound(player.world, Screen.of(player).own_music)


def room_data(room: Room, player: Player | None = None) -> messages.RoomData:
    solid = solid_with(room, _known_obstacles(room, player)) if room.fog and player else room.solid
    height, width = room.tiles.shape
    (tune, layer), light = music(room), 1 - _within(room.darkness, 0, 1)
    ambient = bytes.fromhex(room.world.current_floor_plan.ambient[1:])
    return messages.RoomData(
        room.serial, room.plan.x, room.plan.y, width, height,
        deflate(room.tiles.astype("<u2").tobytes()), deflate(solid.astype("<u2").tobytes()),
        room.locked, "#" + bytes(round(part * light) for part in ambient).hex(),
        tune, _within(room.zoom, 1, 2), layer, bool(room.fog),
    )  # fmt: skip


def own(
    player: Player,
    applied: int = 0,
    watched: Player | None = None,
    tick_microseconds: int = 0,
    period: int = messages.USUAL_PERIOD,
) -> messages.OwnState:
    row, waits, too_dear = player.row, [], 0
    more: dict[str, Any] = attack_plans.trigger(player) if row.lag else {}
    for slot, gear in enumerate(slots.carried(player)):
        waits.append(ticks_left(player, attacks.cooldown_name(gear)) if gear else 0)
        too_dear |= 1 << slot if gear and not attacks.may_use(player, gear) else 0
    return messages.OwnState(
        motion=messages.Motion(*_motion_of(row)),
        waits=[*waits, ticks_left(player, ABILITY)],
        entity=row.id,
        applied=applied,
        alive=player.alive,
        watching=(watched or player).row.id,
        health=math.ceil(row.health),
        max_health=math.ceil(row.max_health),
        team=row.team,
        foes=player.foes >> FIRST_TEAM_BIT,
        too_dear=too_dear,
        tick_microseconds=tick_microseconds,
        actions_only=bool(player.actions_only),
        charge=round(attacks.charge(player) * 100),
        period=period,
        **more,
    )


def goal(player: Player, *, is_public: bool = False) -> messages.Goal:
    world, own = player.world, None if is_public else own_objective(player)
    objective = own or world.objective
    target, deadline = objective.target, objective.deadline
    seconds = None if deadline is None else max(0, math.ceil(deadline - world.time))
    is_there = isinstance(target, Entity) and target.alive and target.row.owner in (0, player.id)
    if isinstance(target, Entity) and is_there and target.room.number in player.discovered:
        place = target.room.plan.x, target.room.plan.y
        return messages.Goal(shortened(objective.text), seconds, place, target.id, bool(own))
    return messages.Goal(shortened(objective.text), seconds, None, 0)


def _own_values(player: Player) -> dict[str, float]:
    kinds = (kind for each in player.world.classes.mechanics for kind in each.states)
    return {
        name: getattr(kind.of(player), name) for kind in kinds for name in marked(kind, TO_OWNER)
    }


def _camera(screen: Screen) -> messages.Camera | None:
    if not screen.camera_changes:
        return None
    goal = screen.camera_point, screen.camera_target
    return messages.Camera(screen.camera_changes, *goal, screen.camera_zoom, screen.camera_is_free)


def kit(player: Player) -> messages.Kit:
    world, focus, prompt = player.world, prompts.focus_of(player), None
    if focus and (verb := prompts.verb_for(focus)):
        price = prompts.Focus.of(player).quote
        level = (focus.get(api.Tempered) or api.Tempered()).level
        prompt = messages.Prompt(focus.id, focus.row.kind, shortened(verb), price, level)
    cursor = messages.Cursor(*player.cursor[:6]) if player.cursor else None
    usable = (each.id for each in world.offered[api.Action] if has_action(player, each))
    actions, values = [*map(world.registry["actions"].number, usable)], _own_values(player)
    return messages.Kit(
        player.row.kind,
        _slots(player),
        values,
        prompt,
        goal(player),
        cursor,
        actions,
        [copy.level for copy in slots.Slots.of(player).copies],
        _camera(Screen.of(player)),
        own_music(player),
        attack_plans.plans(player),
    )


def hud(player: Player, room: Room | None = None) -> dict[int, list[messages.Node]]:
    """Its windows, by their numbers."""
    return {number: each.flat.nodes for number, each in interface_of(player, room).items()}


def menu(player: Player) -> messages.Menu:
    if (shown := player.menu) is None:
        return messages.Menu()
    options = [
        (shortened(option), icon, shortened(note))
        for option, (icon, note) in zip(shown.options, shown.details, strict=True)
    ]
    cards = [offer_card(player, each) for each in shown.cards]
    return messages.Menu(
        shown.serial, shortened(shown.title), shortened(shown.text), options, cards
    )


def _relics(player: Player) -> list[tuple[int, int]]:
    number = player.world.registry["things"].number
    return [(number(each.id), count) for each, count in relics_of(player)][: messages.MOST_LISTED]


def relics(player: Player) -> messages.Relics:
    formed = [player.world.registry["synergies"].number(each.id) for each in player.synergies]
    return messages.Relics(_relics(player), formed[: messages.MOST_LISTED])


def minimap(player: Player, *, is_public: bool = False) -> messages.Minimap:
    sprites = player.world.registry["sprites"]
    rooms = [
        messages.MapRoom(
            room.plan.x, room.plan.y, room.plan.doors & ~int(room.hidden_doors),
            sprites.number(room.blueprint.icon if room.blueprint.icon in sprites else ""),
            bool(room.waypoint),
        )
        for room in (player.world.rooms[number] for number in player.discovered)
    ]  # fmt: skip
    known = {(room.x, room.y) for room in rooms}
    known |= {(room.x + x, room.y + y) for room in rooms for x, y in _STEPS[room.doors]}
    marks = [
        messages.MapMark(x, y, sprites.number(sprite))
        for (x, y, _, owner), sprite in player.world.layout.marks.items()
        if (owner == player.id and not is_public if owner else (x, y) in known)
        and sprite in sprites
    ]
    return messages.Minimap(player.world.floor, rooms, marks[:MOST_OF_A_KIND])


def member(player: Player, motes: list[int]) -> messages.Member:
    row, plan = player.row, player.room.blueprint.plan
    health = math.ceil(row.health), math.ceil(row.max_health)
    return messages.Member(
        row.id, player.name, row.kind, *health, plan.x, plan.y, player.away, motes
    )


def motes(player: Player) -> list[int]:
    return [number for number, _ in _relics(player)[-messages.MOST_MOTES :]]


def _slots(player: Player) -> list[int]:
    return [
        player.world.registry["things"].number(gear.id if gear else "") for gear in player.slots
    ]


def _result(player: Player) -> messages.PlayerResult:
    counts, names = totals(player), ("kills", "damage_dealt", "damage_taken", "coins", "deaths")
    figures = [round(min(counts.get(name, 0), messages.MAX_COUNT)) for name in names]
    more: Any = *figures, embers(player), _relics(player), damage_sources(player), player.killed_by
    return messages.PlayerResult(player.name, player.row.kind, _slots(player), *more)


def embers(player: Player) -> int:
    earned = _within(player.embers * ember_factor(player.world), 0, messages.MAX_COUNT)
    return int(earned) * player.world.current_mode.saved


def progress(player: Player) -> list[tuple[int, int]]:
    known, advanced = player.world.registry["achievements"], Progress.of(player).progress
    return [(known.number(id), amount) for id, amount in advanced.items() if id in known]


def rules_of(world: World) -> str:
    """Its difficulty and its conditions, by which its records are kept apart from others."""
    names = [each.name for each in conditions_of(world)]
    return shortened(joined(" + ", filter(None, (tr(world.difficulty), *names))))


def summary(world: World, player: Player, *, saved: bool = False) -> messages.Summary:
    won = player.team == world.winner if world.winner else world.outcome == "won"
    rows = world.results[: messages.RESULT_ROWS]
    return messages.Summary(
        won, world.seed, world.floors_cleared, round(world.time), world.kills,
        shortened(world.current_mode.floors_called), rules_of(world),
        [_result(player) for player in world.players], not world.outcome,
        saved and not world.outcome, shortened(world.winner),
        [[*map(shortened, row[: messages.RESULT_COLUMNS])] for row in rows],
    )  # fmt: skip
