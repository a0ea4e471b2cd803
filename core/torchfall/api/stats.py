"""Stats: the numbers that a build changes. The game's own have ids with no namespace."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from torchfall.api.definitions import Content
from torchfall.api.fields import FASTEST, LARGEST, about
from torchfall.translatable import tr

Shown = Annotated[
    str,
    Meta(
        pattern=r"^(number|percent|seconds)\Z",
        description="How it is written. As a percent, 1 is 100%.",
        examples=["number", "percent", "seconds"],
    ),
]
_Value = Meta(ge=-LARGEST, le=LARGEST)


class Stat(Content, frozen=True, kw_only=True):
    """A number that each entity has, and that gear, relics and status effects change."""

    kind = "stats"
    default: Annotated[float, _Value, about("Its base.")] = 0
    low: Annotated[float, _Value, about("The least that it can be.")] = 0
    high: Annotated[float, _Value, about("The most that it can be.")] = LARGEST
    shown: Shown = "number"
    lower_is_better: Annotated[bool, about("Decides the colour of a change on a card.")] = False


def _factor(id: str, name: str, text: str, low: float, high: float, *, bad: bool = False) -> Stat:
    return Stat(
        id, name=name, description=text, default=1, low=low, high=high, shown="percent",
        lower_is_better=bad,
    )  # fmt: skip


def _trait(id: str, text: str, high: float, shown: str = "number") -> Stat:
    return Stat(id, name=id.title(), description=text, high=high, shown=shown, tags=("trait",))


_IN_ENGLISH = (
    Stat("max_health", name="Health", description="Full health. The class gives its base.", low=1),
    Stat("speed", name="Speed", description="Pixels a second.", high=FASTEST),
    Stat("max_energy", name="Energy", description="Full energy.", default=100, low=1, high=10_000),
    Stat("energy_refill", name="Refill", description="Energy regained each second.", high=1000),
    Stat(
        "dash_cooldown", name="Dash wait", description="Seconds between dashes.", default=0.6,
        low=0.1, high=60, shown="seconds", lower_is_better=True,
    ),
    _factor("damage", "Damage", "On all that is dealt.", 0, 100),
    _factor("vulnerability", "Damage taken", "On all that is taken.", 0, 100, bad=True),
    _factor("healing", "Healing", "On the health that is given back.", 0, 10),
    _factor("luck", "Luck", "On the chances of triggers.", 0, 10),
    _factor("ability_cooldown", "Ability wait", "On the ability's cooldown.", 0.2, 10, bad=True),
    _factor("energy_cost", "Energy cost", "On what a use of gear costs.", 0, 10, bad=True),
    _factor("attack_damage", "Weapon damage", "On what a weapon's attacks deal.", 0, 100),
    _factor("attack_speed", "Attack speed", "On how fast a weapon attacks and charges.", 0.2, 4),
    _factor("reach", "Reach", "On how far an attack goes.", 0.3, 3),
    _factor("size", "Size", "On the width of shots and swings.", 0.3, 4),
    _factor("shot_speed", "Shot speed", "On the speed of an attack's shots.", 0.3, 3),
    _factor("knockback", "Knockback", "On how hard an attack pushes.", 0, 4),
    Stat(
        "crit_chance", name="Crit chance", description="That a hit is critical.", high=1,
        shown="percent",
    ),
    Stat(
        "crit_damage", name="Crit damage", description="On a critical hit.", default=2, low=1,
        high=20, shown="percent",
    ),
    _factor("status_time", "Status time", "On how long its effects on foes last.", 0.2, 5),
    _factor("status_damage", "Status damage", "On what those effects deal.", 0, 100),
    _factor("reaction_damage", "Reactions", "On what the reactions that it sets off deal.", 0, 100),
    Stat("count", name="Extra shots", description="Further shots in each attack.", high=12),
    _trait("split", "A shot ends in this many shards, and one more.", 7),
    _trait("pierce", "A shot passes through this many more foes.", 50),
    _trait("bounce", "A shot bounces off walls this many more times, and flies on longer.", 50),
    _trait("seek", "A shot turns towards foes, more sharply with each point.", 8),
    _trait("orbit", "A shot first circles its shooter this often, through all that it meets.", 3),
    _trait("return", "A shot comes back, and passes through this many more foes.", 10),
    _trait("grow", "A shot gains size and damage as it flies.", 6),
    _trait("trail", "A shot leaves sparks, which last longer with each point.", 6),
    _trait("blast", "A hit also strikes all foes near it.", 8),
    _trait("chain", "A hit leaps on to this many more foes.", 10),
    _trait("pull", "A hit draws nearby foes together.", 6),
    _trait("echo", "The share of attacks that happen twice.", 1, "percent"),
)  # fmt: skip
CORE_STATS = tuple(
    replace(each, name=tr(each.name), description=tr(each.description)) for each in _IN_ENGLISH
)
CORE_STAT_IDS = frozenset(stat.id for stat in CORE_STATS)
FACTORS = {
    "speed_factor": "speed",
    "damage_factor": "damage",
    "vulnerability": "vulnerability",
    "energy_factor": "energy_refill",
}
"""The fields of items and status effects that are factors on stats."""
FROM_THE_CLASS = {
    "max_energy": "energy",
    "energy_refill": "energy_refill",
    "dash_cooldown": "dash_cooldown",
}
"""The stats whose base is a field of a class."""
