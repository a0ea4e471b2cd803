"""An entity's stats: (base + adds) x (1 + percents) x factors, within each stat's range."""

import functools
from collections.abc import Iterable, Mapping

from torchfall import api
from torchfall.api.stats import FACTORS, FROM_THE_CLASS
from torchfall.engine.state import Entity, Influence

LARGEST_FACTOR = 1e100


@functools.lru_cache(1024)
def _as_bonuses(factors: tuple[float, ...]) -> dict[str, api.Bonus]:
    pairs = zip(FACTORS.values(), factors, strict=True)
    return {stat: api.Bonus(factor=factor) for stat, factor in pairs if factor != 1}


def influence_of(definition: api.Content, copies: int = 1) -> list[Influence]:
    """With its `stats`, and any factors that it has as fields."""
    found = [Influence(definition, getattr(definition, "stats", {}), copies)]
    if bonuses := _as_bonuses(tuple([getattr(definition, name, 1) for name in FACTORS])):
        found.append(Influence(definition, bonuses, copies, listens=False))
    return found


def summed(
    influences: Iterable[Influence], base: Mapping[str, list[float]]
) -> dict[str, list[float]]:
    """For the stats that they have a bonus for, on top of what is in `base`."""
    sums: dict[str, list[float]] = {}
    for influence in influences:
        for name, bonus in influence.bonuses.items():
            total = sums.get(name) or sums.setdefault(name, list(base.get(name, (0, 0, 1))))
            total[0] += bonus.add * influence.copies
            total[1] += bonus.percent * influence.copies
            try:
                total[2] = min(total[2] * bonus.factor**influence.copies, LARGEST_FACTOR)
            except OverflowError:
                total[2] = LARGEST_FACTOR if total[2] else 0
    return sums


def base_of(entity: Entity, stat: api.Stat) -> float:
    match stat.id:
        case "speed":
            return entity.own_speed
        case "vulnerability":
            return entity.own_vulnerability
        case "max_health":
            return float(entity.row.max_health - entity.health_bonus)
    if stat.id in FROM_THE_CLASS and isinstance(entity.definition, api.HeroClass):
        return float(getattr(entity.definition, FROM_THE_CLASS[stat.id]))
    return stat.default


def value_with(entity: Entity, name: str, bonuses: Mapping[str, list[float]]) -> float:
    stat: api.Stat = entity.world.registry["stats"][name]
    add, percent, factor = bonuses.get(name, (0, 0, 1))
    value = (base_of(entity, stat) + add) * max(0, 1 + percent / 100) * factor
    return float(min(max(value, stat.low), stat.high))


def stat(entity: Entity, name: str) -> float:
    try:
        return entity.stats[name]
    except KeyError:
        return entity.stats.setdefault(name, value_with(entity, name, entity.bonuses))
