"""`torchfall mod check`: loads mods, and then puts each thing that they define to use."""

from collections.abc import Iterator
from typing import cast

from torchfall import api
from torchfall.api.builds import Perk
from torchfall.api.fields import LARGEST
from torchfall.api.space import ticks
from torchfall.content.sounds import Sound
from torchfall.engine.commands import act
from torchfall.engine.faults import Fault
from torchfall.engine.generation import Floor, joined_up
from torchfall.engine.hits import die
from torchfall.engine.state import Entity, Player
from torchfall.errors import Mistake
from torchfall.handles.holding import HoldingHandle
from torchfall.lua.mods import Mods
from torchfall.lua.script import Script
from torchfall.protocol.controls import FULL_TILT, Button, Controls
from torchfall.rules.cooldowns import Cooldowns
from torchfall.rules.holdings import Held
from torchfall.server import observe
from torchfall.tools.headless_run import HeadlessRun
from torchfall.tools.selected_mods import SelectedMods

LIVING_TICKS, USING_TICKS, SEEDS = 600, 40, 3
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
        case api.FloorPlan():
            try:
                joined_up(definition.plan(world.random("check"), next(iter(definition.floors), 1)))
            except Exception as error:
                world.faults.report(definition.plan, error)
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


def _exercise(mods: Mods, name: str) -> list[Fault]:
    def own(kind: type[api.Content]) -> list[api.Content]:
        pack = next((script.pack for script in mods.scripts if script.name == name), None)
        changed = [change.id for change, _ in pack.changes] if pack else []
        every = mods.registry.all(kind)
        return [each for each in every if each.id.startswith(f"{name}:") or each.id in changed]

    faults = []
    heroes = tuple(hero.id for hero in own(api.HeroClass)) or ("",)
    for mode in dict.fromkeys(["", *(each.id for each in own(api.Mode))]):
        stage = HeadlessRun(mods, mode, heroes=heroes)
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
        faults += stage.faults
    return faults


TRIED: tuple[type[api.Content], ...] = (
    api.Enemy, api.Prop, api.Weapon, api.Item, api.Projectile, api.StatusEffect,
    api.RoomGenerator, api.FloorPlan, api.ChatCommand, api.Action, api.System,
    api.Relic, api.Synergy, api.Branch, api.Reaction,
)  # fmt: skip


def _sound_faults(script: Script) -> Iterator[Fault]:
    """Loading reads only the header of each sound."""
    for asset in script.pack.sounds.values():
        try:
            for _ in Sound(asset.data).blocks():
                pass
        except Mistake as mistake:
            yield Fault(script.name, asset.path, str(mistake))


def check_mods(subjects: SelectedMods) -> dict[str, tuple[list[Fault], list[str]]]:
    """For each mod, its faults and its warnings."""
    with subjects.load() as mods:
        reports = [report for report in mods.reports(None) if report.enabled]
        faults = mods.faults + [fault for each in mods.scripts for fault in _sound_faults(each)]
        for name in [script.name for script in mods.scripts]:
            try:
                faults += _exercise(mods, name)
            except Mistake as mistake:
                faults.append(Fault(name, "", str(mistake)))
    by_place = {(fault.source, fault.where): fault for fault in reversed(faults)}
    said = set(map(str, by_place.values()))
    findings = {
        report.name: (list[Fault](), [line for line in report.warnings if line not in said])
        for report in reports
    }
    for fault in reversed(by_place.values()):
        findings.setdefault(fault.source, ([], []))[0].append(fault)
    return findings
