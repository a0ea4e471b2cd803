"""All that a client needs to know of the content, as data. Snapshots refer to it by number.

A number of -1 means none. No code is in it, and assets are named only by their digest.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from torchfall.api import Light
from torchfall.api.fields import Colour
from torchfall.content.assets import MAX_ASSET_BYTES
from torchfall.content.sheets import Sheet
from torchfall.text import LONGEST_TEXT
from torchfall.translatable import joined, tr

MOST_OF_A_KIND = 8192
Text = Annotated[str, Meta(max_length=LONGEST_TEXT)]
Number = Annotated[int, Meta(ge=-1, lt=MOST_OF_A_KIND)]
Amount = Annotated[float, Meta(ge=-1e9, le=1e9)]
Digest = Annotated[str, Meta(pattern=r"^[0-9a-f]{64}\Z")]
Button = Annotated[str, Meta(max_length=32)]
_Bounded = Meta(max_length=MOST_OF_A_KIND)


class AssetInfo(Struct, frozen=True):
    id: Text
    digest: Digest
    size: Annotated[int, Meta(ge=0, le=MAX_ASSET_BYTES)]
    suffix: Literal[".png", ".wav", ".ogg", ".flac", ".mp3", ".po"]
    sheet: Sheet | None = None


class TileLook(Struct, frozen=True):
    """How a tile is drawn."""

    sprite: Number
    face: Number
    glow: Colour


class ShotLook(Struct, frozen=True):
    """How a projectile is drawn."""

    sprite: Number
    size: Amount
    light: Light | None


class CardFact(Struct, frozen=True):
    """What a mechanic has to say on the card of a class or of gear."""

    label: Text
    amount: Amount
    """For gear, what one use costs. For a class, its bar is this beside the other classes'."""
    text: Text
    colour: Colour = "#ffffff"
    is_a_share: bool = False
    """If so, the amount is the length of the bar as it is."""


_Facts = Annotated[list[CardFact], Meta(max_length=8)]


class Line(Struct, frozen=True, array_like=True):
    """One line of a card."""

    text: Text
    tone: Literal["plain", "good", "bad", "hint", "dim"]


MOST_CARD_LINES = 16
Lines = Annotated[list[Line], Meta(max_length=MOST_CARD_LINES)]


class RelicInfo(Struct, frozen=True):
    """What one copy of a relic does, and what bots and the picture know it by."""

    rarity: Annotated[int, Meta(ge=1, le=3)]
    tags: Annotated[list[Text], Meta(max_length=16)]
    tint: Colour
    lines: Lines


class CodexEntry(Struct, frozen=True):
    """A synergy or a reaction."""

    id: Text
    name: Text
    icon: Number
    lines: Lines
    tint: Colour = "#ffffff"
    retired: bool = False


class GearInfo(Struct, frozen=True):
    is_weapon: bool
    usable: bool
    consumed: bool
    cooldown: Amount
    costs: _Facts
    sound: Number
    effect: Number
    damage: Amount = 0
    """Of one use, if all of it hits."""
    damage_type: Text = ""
    range: Amount = 0
    arc: Amount = 0
    """Of a swing; 0 for a weapon that shoots."""
    swing_seconds: Amount = 0
    shot_speed: Amount = 0
    charge: Amount = 0
    rarity: Annotated[int, Meta(ge=1, le=3)] = 1
    level_gain: Amount = 0
    """The share of its damage that each level adds."""

    def damage_at(self, level: int) -> float:
        return self.damage * (1 + self.level_gain * (level - 1))

    def summary(self, level: int = 1) -> str:
        if self.is_weapon:
            words = tr("{damage} {type}, {rate}/s", type=tr(self.damage_type))
            rated = tr(words, damage=round(self.damage_at(level), 1), rate=f"{self.rate:.1f}")
            return joined(", ", (rated, *(fact.text for fact in self.costs)))
        if self.consumed:
            return tr("One use")
        return (
            tr("Recharges in {cooldown} s", cooldown=f"{self.cooldown:g}")
            if self.usable
            else tr("Works while carried")
        )

    @property
    def rate(self) -> float:
        """Uses a second."""
        return 1 / max(self.cooldown + self.charge, 0.01)


class HeroInfo(Struct, frozen=True):
    health: Amount
    facts: _Facts
    gear: Annotated[list[Number], Meta(max_length=4)]
    ability: Text
    ability_text: Text
    ability_icon: Number
    ability_cooldown: Amount
    ability_reach: Amount
    passive: Text = ""
    unlock: Text = ""


class EnemyInfo(Struct, frozen=True):
    health: Amount
    weak_to: Text
    resists: Text


class UnlockInfo(Struct, frozen=True):
    id: Text
    name: Text
    description: Text
    icon: Number
    price: Annotated[int, Meta(ge=0, le=100_000)]
    retired: bool = False


class ConditionInfo(Struct, frozen=True):
    id: Text
    name: Text
    description: Text
    icon: Number
    embers: Annotated[int, Meta(ge=0, le=1000)]
    unlock: Text
    mode: Number
    retired: bool = False


class AchievementInfo(Struct, frozen=True):
    id: Text
    name: Text
    description: Text
    icon: Number
    goal: Annotated[int, Meta(ge=1, le=10**6)]
    in_one_run: bool
    needs: Annotated[list[Text], _Bounded]
    embers: Annotated[int, Meta(ge=0, le=100_000)]
    unlock: Text
    secret: bool
    retired: bool = False


Story = Annotated[list[tuple[Number, Text]], Meta(max_length=12)]
"""For each page, its picture and its text."""


class ThingLook(Struct, frozen=True):
    """How a thing is drawn, and what its card says."""

    id: Text
    name: Text
    description: Text
    sprite: Number
    light: Light | None = None
    flat: bool = False
    boss: bool = False
    boss_bar: bool = False
    heals: bool = False
    optional: bool = False
    range: Amount = 0
    """Of its sensor."""
    danger: Amount = 0
    """The radius of its strike, if that hurts players."""
    sign: tuple[Button, Text] | None = None
    hurt_sound: Number = -1
    death_sound: Number = -1
    gear: GearInfo | None = None
    hero: HeroInfo | None = None
    enemy: EnemyInfo | None = None
    relic: RelicInfo | None = None
    retired: bool = False
    bot_hint: tuple[Text, Amount, Amount] | None = None
    """What to do, its reach and its chance."""


class ModeInfo(Struct, frozen=True):
    id: Text
    name: Text
    description: Text
    retired: bool = False
    difficulties: Annotated[list[Text], Meta(max_length=9)] = []
    saved: bool = True
    revival_hint: Text = ""
    opening: Story = []
    ending: Story = []


class ActionInfo(Struct, frozen=True):
    id: Text
    name: Text
    buttons: tuple[Button, Button, Button]
    """Two keys, and a gamepad's button."""
    admin: bool
    mode: Number
    control: Button
    repeats: bool
    hint: bool
    retired: bool = False
    drags: bool = False
    releases: bool = False


class Catalog(Struct, frozen=True):
    """Each edition has all the numbers of the one before. What a mod took away is `retired`."""

    sprites: Annotated[list[AssetInfo], _Bounded]
    sounds: Annotated[list[AssetInfo], _Bounded]
    tiles: Annotated[list[TileLook], _Bounded]
    things: Annotated[list[ThingLook], _Bounded]
    shots: Annotated[list[ShotLook], _Bounded]
    animations: Annotated[list[Text], _Bounded]
    modes: Annotated[list[ModeInfo], _Bounded]
    actions: Annotated[list[ActionInfo], _Bounded]
    unlocks: Annotated[list[UnlockInfo], _Bounded]
    synergies: Annotated[list[CodexEntry], _Bounded]
    reactions: Annotated[list[CodexEntry], _Bounded]
    conditions: Annotated[list[ConditionInfo], _Bounded]
    achievements: Annotated[list[AchievementInfo], _Bounded]
    translations: Annotated[list[AssetInfo], _Bounded]
    """Of mods and plugins, as `NAMESPACE:LANGUAGE`."""
    edition: Annotated[int, Meta(ge=0, lt=2**31)]
