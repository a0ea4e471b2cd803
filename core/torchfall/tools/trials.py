"""For `mod check`: puts each thing that a mod defines to use, in an empty room."""

from collections.abc import Iterator
from typing import cast

from torchfall import api
from torchfall.api.builds import Perk
from torchfall.api.fields import LARGEST
from torchfall.api.space import ticks
from torchfall.content.registry import AnyContent
from torchfall.engine.commands import act
from torchfall.engine.faults import Fault
from torchfall.engine.generation import Floor, joined_up
from torchfall.engine.hits import die
from torchfall.engine.state import Entity, Player, World
from torchfall.handles.holding import HoldingHandle
from torchfall.lua.mods import Mods
from torchfall.protocol.controls import FULL_TILT, Button, Controls
from torchfall.rules.cooldowns import Cooldowns
from torchfall.rules.holdings import Held
from torchfall.server import observe
from torchfall.tools.headless_run import HeadlessRun
from torchfall.tools.trace import Trace

LIVING_TICKS, USING_TICKS, SEEDS, FLOORS = 600, 40, 3, 4
DISTANCE = 56


def _use(stage: HeadlessRun, buttons: int, slot: int = 0) -> None:
    player = stage.players[0]
    Cooldowns.of(player).cooldowns.clear()
    player.energy = LARGEST
    stage.controls[player] = Controls(FULL_TILT, buttons=buttons, slot=slot)
    stage.run()
    stage.controls[player] = Controls(slot=slot)
    stage.run(USING_TICKS)


def _try_perk(stage: HeadlessRun, perk: Perk) -> None:
    """Each of its triggers is set off once, whatever its chance, and then it is fought with."""
    world, player = stage.world, stage.players[0]
    given = [perk.id] if isinstance(perk, api.Relic) else getattr(perk, "needs", ())
    for id in given:
        player.give(id)
    if isinstance(perk, api.Branch) and (weapon := player.held and player.holding(player.held.id)):
        weapon.add_branch(perk.id)
    for enemy in world.content(api.Enemy)[:1]:
        foe = player.room.spawn(enemy.id, player.x + DISTANCE / 2, player.y)
        holding = HoldingHandle(Held(player, perk))
        for run in (trigger.run for trigger in perk.triggers if trigger.run):
            world.bus.call_as(perk.id, run, api.Triggered(player, foe, 1, holding))
        _use(stage, Button.USE | Button.BURST | Button.ABILITY)
        player.damage(1, source=foe)
        foe.damage(LARGEST, source=player)
    stage.run(2)
    for id in given:
        player.take_away(id)


def _try(stage: HeadlessRun, definition: api.Content) -> None:
    world, player = stage.world, stage.players[0]
    match definition:
        case api.Enemy() | api.Prop():
            entity = player.room.spawn(definition.id, player.x + DISTANCE, player.y)
            stage.run(LIVING_TICKS // 2)
            entity.damage(entity.health * 0.6, source=player)
            if entity.get(api.Interactive):
                world.emit(api.Interacted(player, entity))
            stage.run(LIVING_TICKS // 2)
            die(cast(Entity, entity), player)
        case api.Gear():
            player.give(definition.id)
            _use(stage, Button.USE | Button.BURST, player.slots.index(definition))
            player.damage(1)
            for enemy in world.content(api.Enemy)[:1]:
                player.room.spawn(enemy.id, player.x, player.y).damage(LARGEST, source=player)
        case api.Relic() | api.Synergy() | api.Branch():
            _try_perk(stage, definition)
        case api.Reaction():
            for enemy in world.content(api.Enemy)[:1]:
                victim = player.room.spawn(enemy.id, player.x + DISTANCE, player.y)
                for status in definition.statuses:
                    victim.apply(status, source=player)
        case api.Projectile():
            player.shoot(definition.id, 0)
            stage.run(USING_TICKS)
        case api.StatusEffect():
            player.apply(definition.id)
            stage.run(USING_TICKS)
        case api.RoomGenerator():
            for seed in range(SEEDS):
                kind = next(iter(definition.types), "")
                rooms = [
                    api.RoomPlan(0, 0, kind, api.Side.EAST, generator=definition.id),
                    api.RoomPlan(1, 0, kind, api.Side.WEST),
                ]
                Floor(world.registry, world.faults, seed, 1, rooms).build(rooms[0])
        case api.Unlock() if definition.apply:
            world.faults.call(definition.apply, player)
        case api.System():
            spawnable = [*world.content(api.Prop), *world.content(api.Enemy)]
            for thing in (t for t in spawnable if t.get(definition.component)):
                player.room.spawn(thing.id, player.x + DISTANCE, player.y)
            stage.run(ticks(definition.interval) + 1)
        case api.ChatCommand():
            world.faults.call(definition.run, player, "")
        case api.Action():
            act(player, definition.id, *player.aim)
    stage.run(2)


def _show(player: Player) -> None:
    """This asks each action and widget, as a client's HUD would."""
    observe.kit(player)
    observe.hud(player)


def own_content(mods: Mods, name: str, kind: type[AnyContent]) -> list[AnyContent]:
    """The definitions of a kind that a mod has made or changed."""
    pack = next((script.pack for script in mods.scripts if script.name == name), None)
    changed = [change.id for change, _ in pack.changes] if pack else []
    every = mods.registry.all(kind)
    return [each for each in every if each.id.startswith(f"{name}:") or each.id in changed]


def _lay_out(world: World, plan: api.FloorPlan) -> Iterator[list[api.RoomPlan]]:
    """Some floors by a plan, for each of the first numbers that it serves."""
    try:
        for number in plan.floors[:FLOORS] or range(1, FLOORS + 1):
            for _ in range(SEEDS):
                yield list(joined_up(plan.plan(world.random("check"), number)).values())
    except Exception as error:
        world.faults.report(plan.plan, error)


def try_definitions(mods: Mods, name: str, trace: Trace) -> list[Fault]:
    """In the usual mode, and in each of the mod's own."""

    def own(kind: type[api.Content]) -> list[api.Content]:
        return own_content(mods, name, kind)

    faults = []
    heroes = tuple(hero.id for hero in own(api.HeroClass)) or ("",)
    modes = ["", *(each.id for each in own(api.Mode))]
    for mode in modes:
        stage = HeadlessRun(mods, mode, heroes=heroes)
        trace.watch(stage.world)
        for player in stage.players:
            player.invulnerable = True
            stage.controls[player] = Controls(buttons=Button.ABILITY)
        stage.run()
        stage.controls.clear()
        stage.run(USING_TICKS)
        for kind in TRIED:
            for definition in own(kind):
                offered = getattr(definition, "mode", "") in ("", stage.world.current_mode.id)
                if offered and definition.id in mods.registry[definition.kind]:
                    stage.clear()
                    _try(stage, mods.registry[definition.kind][definition.id])
                    _show(stage.players[0])
        stage.clear()
        for enemy in mods.registry.all(api.Enemy)[:1]:
            _try(stage, enemy)
        _show(stage.players[0])
        for plan in own_content(mods, name, api.FloorPlan):
            if plan.mode in ("", stage.world.current_mode.id) or plan.mode not in modes:
                trace.rooms.setdefault(plan.id, []).extend(_lay_out(stage.world, plan))
        trace.damage_types.update(stage.world.hits.types)
        faults += stage.faults
    return faults


TRIED: tuple[type[api.Content], ...] = (
    api.Enemy, api.Prop, api.Weapon, api.Item, api.Projectile, api.StatusEffect,
    api.RoomGenerator, api.Unlock, api.ChatCommand, api.Action, api.System,
    api.Relic, api.Synergy, api.Branch, api.Reaction,
)  # fmt: skip
