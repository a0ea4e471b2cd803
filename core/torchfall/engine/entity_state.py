"""An entity as plain data: how a save holds it, and how it lies dormant.

A field that is left out is what the entity's definition says now.
"""

from typing import Annotated, Any

from msgspec import Meta, Struct

from torchfall.protocol.catalog import Text
from torchfall.protocol.messages import Count

Figure = Annotated[float, Meta(ge=0, le=1e15)]
ComponentStates = dict[str, dict[str, Any]]
"""By a component's name, those of its fields that are not the definition's."""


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
    team: Text | None = None
    data: Count | None = None
    author: str = ""
    spawned_by: Text = ""
    is_an_enemy: bool = False
    withdrawn: bool = False
    """Whether it is dormant until the mod that is its `author` runs again."""
    states: dict[str, Any] = {}
    """The saved fields of its mechanics. A save has them beside the fields above."""
    character: dict[str, Any] | None = None
    """For a player: its own saved fields, those of its mechanics, and any `dormant_class`."""
