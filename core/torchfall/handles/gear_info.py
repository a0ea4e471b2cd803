"""The figures of a weapon or an item, for its card and for the catalog."""

from typing import Any

from torchfall import api
from torchfall.content.registry import Registry
from torchfall.engine.mechanics import hooks_of
from torchfall.protocol import catalog
from torchfall.rules import all_mechanics

_DESCRIBERS = hooks_of(all_mechanics()).on_describe


def facts_of(thing: api.Thing) -> list[catalog.CardFact]:
    return [fact for describe in _DESCRIBERS for fact in describe(thing)]


def gear_info(registry: Registry, gear: api.Gear) -> catalog.GearInfo:
    attack: dict[str, Any] = {}
    if isinstance(gear, api.Weapon) and gear.projectile:
        shots = registry["projectiles"]
        shot: api.Projectile = shots.by_number[shots.number(gear.projectile)]
        attack = {
            "damage": gear.damage * gear.count,
            "damage_type": shot.damage_type,
            "range": shot.speed * shot.lifetime / (3 if shot.returns else 1),
            "shot_speed": shot.speed,
        }
    elif isinstance(gear, api.Weapon):
        attack = {
            "damage": gear.damage,
            "damage_type": gear.damage_type,
            "range": gear.reach,
            "arc": gear.arc,
            "swing_seconds": gear.arc / gear.swing_speed,
        }
    return catalog.GearInfo(
        is_weapon=bool(attack),
        usable=bool(attack or gear.use),
        consumed=isinstance(gear, api.Item) and gear.consumed,
        cooldown=gear.cooldown,
        costs=facts_of(gear),
        charge=gear.charge if isinstance(gear, api.Weapon) else 0,
        rarity=gear.rarity,
        level_gain=gear.level_stats.get("attack_damage", api.Bonus()).percent / 100,
        sound=registry["sounds"].number(gear.sound),
        effect=registry["sprites"].number(gear.effect),
        **attack,
    )
