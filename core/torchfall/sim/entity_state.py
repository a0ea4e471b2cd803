"""An entity as plain data: how a save holds it, and how it lies dormant.

A field that is left out is what the entity's definition says now.
"""

from typing import Annotated, Any

from msgspec import Meta, Struct

from torchfall.protocol.catalog import Amount, Text
from torchfall.protocol.messages import Count

Figure = Annotated[float, Meta(ge=0, le=1e15)]
ComponentStates = dict[str, dict[str, Any]]
"""By a component's name, those of its fields that are not the definition's."""


class StatusState(Struct, omit_defaults=True, kw_only=True):
    id: str
    ticks_left: Count
    age: Count = 0
    source: int = 0
    prop: int = 0
    cause: Text = ""


class CharacterState(Struct, omit_defaults=True, kw_only=True):
    key: str
    name: Text
    slots: Annotated[list[str], Meta(min_length=4, max_length=4)]
    coins: Amount
    energy: Amount
    embers: Amount = 0
    away: bool = False
    actions_only: bool = False
    discovered: list[Count] = []
    cooldowns: dict[str, Count] = {}
    counts: dict[Text, Figure] = {}
    unlocks: list[str] = []
    dormant_gear: list[tuple[Annotated[int, Meta(ge=0, lt=4)], str]] = []
    """Each id behind the slot that it was in."""
    dormant_class: str = ""


class EntityState(Struct, omit_defaults=True, kw_only=True):
    """Rooms and `data` are places in a save's lists of those. Entities are ids, and 0 is none."""

    id: Annotated[int, Meta(ge=1, lt=2**31 - 1)]
    thing: str
    room: Count
    x: float
    y: float
    fields: dict[str, float] = {}
    components: ComponentStates = {}
    animation: str = ""
    owner: int = 0
    master: int = 0
    parent: int = 0
    """With one, x and y are the offset from it."""
    glide: tuple[float, float, Count] | None = None
    statuses: list[StatusState] = []
    data: Count | None = None
    author: str = ""
    spawned_by: Text = ""
    withdrawn: bool = False
    """Whether it is dormant until the mod that is its `author` runs again."""
    character: CharacterState | None = None
