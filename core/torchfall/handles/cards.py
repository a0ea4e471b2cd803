"""The words on cards: what a relic, synergy, branch or reaction does, in real numbers."""

from collections.abc import Iterator, Mapping

from torchfall import api
from torchfall.api.builds import Perk
from torchfall.content.registry import Registry
from torchfall.engine.state import Player
from torchfall.engine.stats import stat, value_with
from torchfall.protocol import messages
from torchfall.protocol.catalog import MOST_CARD_LINES, Line
from torchfall.rules import slots
from torchfall.rules.holdings import amount_for, amounts_for, chance_for, find_held
from torchfall.rules.synergies import missing_for, things_of
from torchfall.rules.traits import FLIGHT, does_nothing_for
from torchfall.text import shortened
from torchfall.translatable import PLACEHOLDER, joined, tr

MOST_HINTS = 2


def written(value: float, shown: str = "number") -> str:
    figure = value * 100 if shown == "percent" else value
    digits = (
        f"{figure:.0f}"
        if abs(figure) >= 10
        else f"{round(figure, 1 if shown == 'percent' else 2):g}"
    )
    if shown == "seconds":
        return tr("{seconds} s", seconds=digits)
    return digits + "%" * (shown == "percent")


def _values(definition: api.Content, copies: int, luck: float) -> dict[str, str]:
    values: dict[str, str] = {}
    if isinstance(definition, api.Reaction):
        return {name: written(getattr(definition, name)) for name in ("damage", "radius")}
    for trigger in getattr(definition, "triggers", ())[:1]:
        damage, heal, count = map(written, amounts_for(trigger, copies))
        values = {"damage": damage, "heal": heal, "count": count, "radius": written(trigger.radius)}
        values["chance"] = written(chance_for(trigger, copies, luck), "percent")
        values["cooldown"] = written(trigger.cooldown, "seconds")
    numbers: Mapping[str, api.Amount] = getattr(definition, "numbers", {})
    return values | {name: written(amount_for(a, copies), a.shown) for name, a in numbers.items()}


def description(definition: api.Content, copies: int = 1, before: int = 0, luck: float = 1) -> str:
    """With the numbers for some copies. Those that differ with `before` copies show both."""
    now, old = _values(definition, copies, luck), _values(definition, before or copies, luck)
    named = (name for name in PLACEHOLDER.findall(definition.description) if name in now)
    values = {n: now[n] if old[n] == now[n] else joined("→", (old[n], now[n])) for n in named}
    return shortened(tr(definition.description, **values))


def change(known: api.Stat, bonus: api.Bonus, copies: int = 1) -> str:
    """Such as `+10%`."""
    add, percent = bonus.add * copies, bonus.percent * copies
    parts = ["+" * (add > 0) + written(add, known.shown)] * bool(add)
    parts += [f"{'+' * (percent > 0)}{written(percent)}%"] * bool(percent)
    times = f"^{copies}" * (copies > 1)
    return joined(" ", parts + [f"\u00d7{bonus.factor:g}{times}"] * (bonus.factor != 1))


def _is_good(known: api.Stat, bonus: api.Bonus) -> bool:
    return (bonus.add + bonus.percent + bonus.factor - 1 > 0) != known.lower_is_better


def bonus_lines(
    registry: Registry, bonuses: Mapping[str, api.Bonus], copies: int = 1
) -> list[Line]:
    known = [(registry["stats"][id], bonus) for id, bonus in bonuses.items()]
    return [
        Line(
            shortened(joined(" ", (each.name, change(each, bonus, copies)))),
            "good" if _is_good(each, bonus) else "bad",
        )
        for each, bonus in known
    ]


def lines_of(
    registry: Registry, definition: api.Content, copies: int = 1, luck: float = 1
) -> list[Line]:
    """What some copies do, whoever holds them."""
    text = description(definition, copies, luck=luck)
    bonuses = bonus_lines(registry, getattr(definition, "stats", {}), copies)
    return ([Line(text, "plain")] * bool(text) + bonuses)[:MOST_CARD_LINES]


def _changes_for(player: Player, perk: Perk) -> Iterator[Line]:
    """Each stat as it is and as it would be."""
    world, weapon = player.world, slots.carried(player)[min(player.controls.slot, 1)]
    for id, bonus in perk.stats.items():
        known, (add, percent, factor) = (
            world.registry["stats"][id],
            player.bonuses.get(id, (0, 0, 1)),
        )
        sums = {id: [add + bonus.add, percent + bonus.percent, factor * bonus.factor]}
        old, new = player.stat(id), value_with(player, id, sums)
        if isinstance(weapon, api.Weapon) and does_nothing_for(world, weapon, id):
            yield Line(
                shortened(
                    tr("{stat} does nothing for your {weapon}", stat=known.name, weapon=weapon.name)
                ),
                "dim",
            )
        elif old == new:
            yield Line(
                shortened(
                    tr("{stat} stays at {value}", stat=known.name, value=written(old, known.shown))
                ),
                "dim",
            )
        else:
            text = (
                known.name
                + " "
                + joined("→", (written(old, known.shown), written(new, known.shown)))
            )
            yield Line(shortened(text), "good" if _is_good(known, bonus) else "bad")
    throws = any(id in (*FLIGHT, "count") and not stat(player, id) for id in perk.stats)
    if throws and isinstance(weapon, api.Weapon) and not weapon.projectile:
        yield Line(shortened(tr("Your {weapon} throws waves for this", weapon=weapon.name)), "dim")


def _hints(player: Player, thing: api.Thing) -> list[Line]:
    """The synergies that it would complete, or bring within one thing of that."""
    every, things = player.world.registry.all(api.Synergy), things_of(player)
    both = zip(every, missing_for(every, things), missing_for(every, [*things, thing]), strict=True)
    nearer = sorted((new, each.name) for each, old, new in both if new < old and new <= 1)
    words = tr("Completes {synergy}"), tr("With one more: {synergy}")
    return [
        Line(shortened(tr(words[lack], synergy=name)), "hint") for lack, name in nearer[:MOST_HINTS]
    ]


def icon_of(registry: Registry, definition: api.Content) -> int:
    sprite = getattr(definition, "sprite", "") or getattr(definition, "icon", "")
    if isinstance(definition, api.StatusEffect) and definition.prop in registry["props"]:
        sprite = registry["props"][definition.prop].sprite
    needed = (registry["things"].get(id) for id in getattr(definition, "needs", ()))
    return registry["sprites"].number(sprite or next((each.sprite for each in needed if each), ""))


def offer_card(player: Player, perk: api.Relic | api.Branch) -> messages.Card:
    """What one more copy would do for a player."""
    registry, held = player.world.registry, find_held(player, perk.id)
    had = held.copies if held else 0
    if isinstance(perk, api.Relic) and had >= perk.most_copies:
        lines = [*lines_of(registry, perk, had), Line(tr("More of it does nothing"), "dim")]
    else:
        text = description(perk, had + 1, had, stat(player, "luck"))
        lines = [Line(text, "plain")] * bool(text) + list(_changes_for(player, perk))
    is_a_relic = isinstance(perk, api.Relic)
    lines += _hints(player, perk) if isinstance(perk, api.Relic) else []
    thing = registry["things"].number(perk.id) if is_a_relic else -1
    return messages.Card(
        shortened(perk.name), icon_of(registry, perk), thing, had, lines[:MOST_CARD_LINES]
    )
