"""The windows that scripts have shown, as plain data."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Annotated, Any

from msgspec import Meta, Struct

from torchfall.api import ui
from torchfall.engine.widgets import Flat
from torchfall.protocol.catalog import Text
from torchfall.protocol.messages import Count


class WindowSpec(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """Whom a window is for, and where it stands. Players and entities are ids, and 0 is none."""

    name: Text
    author: Text = ""
    player: Count = 0
    team: Text = ""
    entity: Count = 0
    room: Count | None = None
    """Its number on this floor."""
    place: ui.Place = "top"
    x: ui.Nudge = 0
    y: ui.Nudge = 0
    order: Annotated[int, Meta(ge=-1000, le=1000)] = 0
    until: Count = 0
    """The tick on which it closes, or 0."""
    modal: bool = False
    closable: bool = True
    pauses: bool = True

    @property
    def key(self) -> tuple[str, str, int]:
        return self.name, self.team, self.entity


@dataclass(eq=False)
class ShownWindow:
    """One window. `flat` is made when it is next sent."""

    number: int
    spec: WindowSpec
    content: ui.Widget
    size: int
    on_close: Callable[[Any], object] | None = None
    flat: Flat | None = None
    left_by: set[int] = field(default_factory=set)
    """The ids of the players who have backed out of one that is for several."""


@dataclass
class Windows:
    """Those of a run, by the id of their player or 0, and then by their keys."""

    by_player: dict[int, dict[tuple[str, str, int], ShownWindow]] = field(default_factory=dict)
    last_number: int = 0
    widgets_by_author: Counter[str] = field(default_factory=Counter)
    absent_authors: set[str] = field(default_factory=set)
    """Their windows lie dormant."""

    @property
    def all(self) -> list[ShownWindow]:
        return [window for windows in self.by_player.values() for window in windows.values()]
