"""What a player is being offered or asked, for the HUD widgets that show it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

from msgspec import Struct

from torchfall.api.fields import about

if TYPE_CHECKING:
    from torchfall.api.entity import Entity


class CardLine(Struct, frozen=True):
    """A few words of a card."""

    text: Annotated[str, about("The words.")]
    colour: Annotated[str, about("For a text widget.")] = "pale"
    beside: Annotated[bool, about("It stands beside the one before, and not under it.")] = False


class Card(Struct, frozen=True):
    """A relic or a branch, with what it would do for one player."""

    id: Annotated[str, about("Of its definition.")]
    name: Annotated[str, about("Shown to players.")]
    sprite: Annotated[str, about("Its icon.")]
    tint: Annotated[str, about("Its own colour.")]
    kind: Annotated[CardLine, about("Its rarity and its families.")]
    count: Annotated[int, about("How many copies the player has.")]
    lines: Annotated[tuple[CardLine, ...], about("What it does, in real numbers.")]


class MenuOption(Struct, frozen=True):
    """One thing to choose."""

    text: Annotated[str, about("What `choose` takes.")]
    sprite: Annotated[str, about("Its icon, or empty.")]
    note: Annotated[str, about("More about it.")]


class Menu(Struct, frozen=True):
    """What `show_menu`, `show_cards` or `show_dialogue` has put before a player."""

    number: Annotated[int, about("Differs from that of each earlier one.")]
    title: Annotated[str, about("In a dialogue, who speaks.")]
    text: Annotated[str, about("Under the title.")]
    options: Annotated[tuple[MenuOption, ...], about("All but the cards.")]
    cards: Annotated[tuple[Card, ...], about("`choose` takes their ids.")]
    is_dialogue: Annotated[bool, about("Whether it is one.")]
    portrait: Annotated[str, about("A sprite, or empty.")]


class Prompt(Struct, frozen=True):
    """What a player stands at, and could take, buy or use."""

    entity: Annotated[Entity, about("The thing.")]
    verb: Annotated[str, about("Such as `Buy`.")]
    price: Annotated[int | None, about("For this player. None if the sale is refused.")]
    level: Annotated[int, about("Of a weapon or an item.")]
    lines: Annotated[tuple[CardLine, ...], about("What it is, beside what the player has.")]
