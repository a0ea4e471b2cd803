"""A player's build as its page shows it: what it holds, and each stat with its sources."""

from collections import Counter

from torchfall import api
from torchfall.engine.influences import influences_of
from torchfall.engine.state import Player
from torchfall.engine.stats import base_of, stat
from torchfall.handles import cards
from torchfall.protocol import messages
from torchfall.protocol.catalog import MOST_CARD_LINES, Line
from torchfall.rules import slots
from torchfall.rules.damage_sources import DamageSources
from torchfall.rules.relics import relics_of
from torchfall.rules.synergies import synergies_of
from torchfall.text import shortened
from torchfall.translatable import joined, tr

ALWAYS_SHOWN = "max_health", "speed", "damage", "attack_speed", "crit_chance"
SOURCE_KINDS = "things", "projectiles", "status_effects", "synergies", "branches", "reactions"


def _card(player: Player, definition: api.Content, count: int, more: list[Line]) -> messages.Card:
    registry, copies = player.world.registry, min(count, getattr(definition, "most_copies", 1))
    lines = cards.lines_of(registry, definition, copies, stat(player, "luck")) + more
    thing = registry["things"].number(definition.id) if isinstance(definition, api.Thing) else -1
    icon = cards.icon_of(registry, definition)
    return messages.Card(shortened(definition.name), icon, thing, count, lines[:MOST_CARD_LINES])


def _gear_card(player: Player, gear: api.Gear, copy: slots.Copy) -> messages.Card:
    registry, lines = player.world.registry, []
    if copy.level > 1:
        gains = cards.bonus_lines(registry, gear.level_stats, copy.level - 1)
        lines = [Line(tr("Level {level}", level=copy.level), "hint"), *gains]
    for id, count in Counter(copy.branches).items():
        if branch := registry["branches"].get(id):
            does = joined(", ", (line.text for line in cards.lines_of(registry, branch, count)))
            lines.append(Line(shortened(joined(": ", (branch.name, does))), "hint"))
    return _card(player, gear, 1, lines)


def _stat_rows(player: Player) -> list[messages.StatRow]:
    rows, influences = [], influences_of(player)
    for known in player.world.registry.all(api.Stat):
        if known.id in player.bonuses or known.id in ALWAYS_SHOWN:
            lines = [Line(shortened(known.description), "plain")]
            lines.append(
                Line(
                    tr("Base {value}", value=cards.written(base_of(player, known), known.shown)),
                    "dim",
                )
            )
            lines += [
                Line(
                    shortened(
                        joined(" ", (each.definition.name, cards.change(known, bonus, each.copies)))
                    ),
                    "hint",
                )
                for each in influences
                if (bonus := each.bonuses.get(known.id))
            ]
            value = cards.written(player.stat(known.id), known.shown)
            rows.append(messages.StatRow(shortened(known.name), value, lines[:MOST_CARD_LINES]))
    return rows


def build_of(player: Player) -> messages.Build:
    carried = zip(slots.carried(player), slots.Slots.of(player).copies, strict=True)
    gear = [_gear_card(player, each, copy) if each else None for each, copy in carried]
    held = [
        _card(player, each, 1, [Line(tr("A synergy"), "hint")]) for each in synergies_of(player)
    ]
    held += [_card(player, relic, count, []) for relic, count in relics_of(player)]
    most = messages.MOST_LISTED
    return messages.Build(player.id, gear, held[:most], _stat_rows(player)[:most])


def damage_sources(player: Player) -> list[tuple[str, int, int]]:
    """The name, icon and damage of each of the greatest. A weapon stands for its projectile."""
    registry, sums = player.world.registry, Counter[tuple[str, int]]()
    shooters = {weapon.projectile: weapon for weapon in registry.all(api.Weapon)}
    for id, amount in DamageSources.of(player).damage_by_source.items():
        found = (registry[kind].get(id) for kind in SOURCE_KINDS)
        source = shooters.get(id) or next(filter(None, found), None)
        if isinstance(source, api.HeroClass) and source.ability:
            key = source.ability.name, registry["sprites"].number(source.ability.icon)
        else:
            key = (source.name, cards.icon_of(registry, source)) if source else (tr("Other"), -1)
        sums[key] += round(min(amount, messages.MAX_COUNT // 1024))
    greatest = sums.most_common(messages.MOST_SOURCES)
    return [(shortened(name), icon, amount) for (name, icon), amount in greatest if amount]
