"""What a build is made of: relics, synergies, a weapon's branches, and reactions of statuses.

In a `description`, `{name}` stands for one of the definition's `numbers`, or for its first
trigger's `chance`, `cooldown`, `damage`, `radius`, `heal` or `count`. Cards show the values.
"""

from collections.abc import Callable
from typing import Annotated

from msgspec import Meta, Struct, field

from torchfall.api import events
from torchfall.api.bonuses import Bonuses
from torchfall.api.definitions import Content, Handlers, Thing
from torchfall.api.events import Reacted, Triggered
from torchfall.api.fields import LARGEST, Colour, about, code, refers_to
from torchfall.api.stats import Shown

MOST_COPIES = 1000
MOMENTS: dict[str, type[events.Event]] = {
    "hit": events.Damaged,
    "crit": events.Damaged,
    "kill": events.EnemyDied,
    "hurt": events.Damaged,
    "attack": events.Used,
    "dash": events.Dashed,
    "ability": events.AbilityUsed,
    "fight": events.TriggerMoment,
    "cleared": events.TriggerMoment,
}
"""Each with the event as which it comes. A mod's own also comes as a `TriggerMoment`."""
_Effect = Annotated[str, refers_to("sprites", "Shown where it happens.")]
_Sound = Annotated[str, refers_to("sounds", "Played as it happens.")]
_DamageType = Annotated[str, about("Any word, such as slash or fire.")]


class Amount(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A number of a relic's, which grows with its copies."""

    first: Annotated[float, about("With one copy.", -LARGEST, LARGEST)]
    more: Annotated[
        float | None, about("For each further copy. Left out, it is as much as the first.")
    ] = None
    most: Annotated[float, about("It never goes beyond this, up or down.", 0, LARGEST)] = LARGEST
    shown: Shown = "number"


class Trigger(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """What happens at some moment. Copies raise its chance, or if it has none, its amounts.

    What it deals may set off other triggers, three deep, but never itself.
    """

    when: Annotated[
        str,
        Meta(
            pattern=rf"^({'|'.join(MOMENTS)}|[\w-]+:[\w-]+)\Z",
            description="`fight` is twice a second while foes are about. One of your own has a"
            " colon, and comes by `player:trigger`.",
            examples=list(MOMENTS),
        ),
    ]
    chance: Annotated[
        float,
        about(
            "It comes 1 - 1 / (1 + this x copies) of the time; with 0, always. A quick weapon"
            " has less for each hit.",
            0,
            100,
        ),
    ] = 0
    cooldown: Annotated[float, about("Seconds before it can come again.", 0, 600)] = 0
    damage: Annotated[float, about("Dealt to the target, or by each shot.", 0, LARGEST)] = 0
    damage_type: _DamageType = "plain"
    radius: Annotated[
        float, about("If given, it is for all foes this near the target, or the player.", 0, 512)
    ] = 0
    gives: Annotated[str, refers_to("status_effects", "Given to the target.")] = ""
    gains: Annotated[str, refers_to("status_effects", "Given to the player.")] = ""
    heal: Annotated[float, about("Health for the player.", 0, LARGEST)] = 0
    shoots: Annotated[str, refers_to("projectiles", "Fired at the target, or in a ring.")] = ""
    count: Annotated[int, about("How many it shoots.", 1, 32)] = 1
    effect: _Effect = ""
    sound: _Sound = ""
    run: Annotated[
        Callable[[Triggered], object] | None, code("Called first. False stops the rest.")
    ] = None


_Triggers = Annotated[tuple[Trigger, ...], Meta(max_length=16, description="What it does.")]
_Numbers = Annotated[dict[str, Amount], about("By name, for its description and its code.")]
_Tint = Annotated[Colour, about("Its mote's colour. The commonest in a build tints the shots.")]
_On = Annotated[Handlers, code("Functions of (player, event), for events that name the player.")]


class Relic(Thing, frozen=True, kw_only=True):
    """It takes no slot, stacks, and is kept for the run. With the default tags, it is offered."""

    kind = "relics"
    tags: Annotated[
        tuple[str, ...], about("`loot`, to be offered; `curse`; and its family, such as `fire`.")
    ] = ("loot",)
    rarity: Annotated[int, about("1 is common, 2 rare and 3 legendary.", 1, 3)] = 1
    unlock: Annotated[str, refers_to("unlocks", "It is offered only to one who has this.")] = ""
    most_copies: Annotated[int, about("Further ones do nothing.", 1, MOST_COPIES)] = MOST_COPIES
    stats: Bonuses = field(default_factory=dict)
    triggers: _Triggers = ()
    numbers: _Numbers = field(default_factory=dict)
    tint: _Tint = "#ffffff"


class Synergy(Content, frozen=True, kw_only=True):
    """A named change that a player has while holding certain things together."""

    kind = "synergies"
    needs: Annotated[tuple[str, ...], refers_to("things", "Relics and gear, all of them.")] = ()
    needs_tags: Annotated[
        dict[str, Annotated[int, Meta(ge=1, le=100)]],
        about("By tag, how many different relics or gear must have it."),
    ] = field(default_factory=dict)
    icon: Annotated[str, refers_to("sprites", "Empty takes that of the first that it needs.")] = ""
    stats: Bonuses = field(default_factory=dict)
    triggers: _Triggers = ()
    numbers: _Numbers = field(default_factory=dict)
    on: _On = field(default_factory=dict)


class Branch(Content, frozen=True, kw_only=True):
    """What an anvil can work into one copy of a weapon. It counts while that is held."""

    kind = "branches"
    icon: Annotated[str, refers_to("sprites", "Shown on its card.")] = ""
    stats: Bonuses = field(default_factory=dict)
    triggers: _Triggers = ()
    numbers: _Numbers = field(default_factory=dict)
    on: _On = field(default_factory=dict)


class Reaction(Content, frozen=True, kw_only=True):
    """What two status effects make when they meet on one enemy."""

    kind = "reactions"
    statuses: Annotated[
        tuple[str, ...], refers_to("status_effects", "The two."), Meta(min_length=2, max_length=2)
    ]
    icon: Annotated[str, refers_to("sprites", "Shown in the codex.")] = ""
    consumes: Annotated[bool, about("Both effects end.")] = True
    cooldown: Annotated[float, about("Seconds before that enemy can have it again.", 0.1, 600)] = 1
    damage: Annotated[float, about("Dealt to the enemy.", 0, LARGEST)] = 0
    damage_type: _DamageType = "plain"
    radius: Annotated[float, about("It is for its friends this near as well.", 0, 512)] = 0
    gives: Annotated[str, refers_to("status_effects", "Given to those that it is for.")] = ""
    knockback: Annotated[float, about("Away from the enemy.", -10_000, 10_000)] = 0
    together: Annotated[
        float, about("A factor on its damage when two players have brought one each.", 1, 100)
    ] = 2
    tint: Annotated[Colour, about("Of its name, which is shown where it happens.")] = "#ffffff"
    effect: _Effect = ""
    sound: _Sound = ""
    run: Annotated[Callable[[Reacted], object] | None, code("Called as it happens.")] = None


Perk = Relic | Synergy | Branch
"""What has stats, triggers and numbers."""
