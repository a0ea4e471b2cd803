"""Widgets: the data from which a client draws windows, the HUD, and shapes in the world.

Show a tree of them with `game.show`, or return one from a `HudWidget`'s `content`. Sizes are in
units of the interface, of which a screen has at least 640 by 360. Shapes are in the world's pixels.
"""

from collections.abc import Callable, Sequence
from typing import Annotated, Any, ClassVar, Protocol

from msgspec import Meta, Struct

from torchfall.api.entity import Player
from torchfall.api.fields import KEYS, LARGEST, about, code, one_of, refers_to

COLOURS = "bright", "pale", "dim", "dark", "gold", "red", "green", "blue", "orange", "purple"
"""Those of the theme."""
PLACES = (
    *("top_left", "top", "top_right", "left", "centre", "right"),
    *("bottom_left", "bottom", "bottom_right"),
)
PARTS = (
    *("map", "overview", "slots", "relics", "party", "bosses", "objective", "log", "banner"),
    *("hints", "reactions", "prices", "names", "prompt_key"),
)
MOST_WIDGETS, DEEPEST = 512, 12
"""Of one tree."""

Shade = Annotated[
    str,
    Meta(
        pattern=rf"^(#[0-9a-fA-F]{{6}}|{'|'.join(COLOURS)})?\Z",
        description="One of the theme's, or any other.",
        examples=[*COLOURS, "#ff8800"],
    ),
]
Place = Annotated[str, one_of("Those in one place of the screen stack up.", *PLACES)]
Nudge = Annotated[float, about("Moves it; y is up.", -4096, 4096)]
_Align = Annotated[str, one_of("Of its contents.", "left", "centre", "right", optional=True)]
_Gap = Annotated[float, about("Between its children.", 0, 640)]
_Label = Annotated[str, about("Shown on it.")]
_Enabled = Annotated[bool, about("If not, it is grey, and the server takes no answer from it.")]
_Offset = Annotated[float, about("Pixels from the window's anchor.", -4096, 4096)]
_Length = Annotated[float, about("In pixels.", 0, 4096)]
_Opacity = Annotated[float, about("1 hides what is behind it.", 0, 1)]


class Widget(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """What every widget has."""

    kind: ClassVar[str] = ""
    id: Annotated[str, Meta(max_length=96, description="Its name, for `set` and `value`.")] = ""
    width: Annotated[float, about("0 is as wide as it needs.", 0, 4096)] = 0
    height: Annotated[float, about("0 is as high as it needs.", 0, 4096)] = 0
    grow: Annotated[bool, about("It takes the room that its row or column has to spare.")] = False
    visible: Annotated[bool, about("If not, it takes no room and is not sent.")] = True
    tooltip: Annotated[str, about("Shown while it is pointed at, or has the focus.")] = ""


Children = Annotated[Sequence[Widget], about("The widgets in it.")]


class Row(Widget, frozen=True):
    """Widgets side by side."""

    kind = "row"
    children: Children = ()
    gap: _Gap = 4
    align: _Align = ""


class Column(Widget, frozen=True):
    """Widgets from the top down. Unless it has an `align`, they fill its width."""

    kind = "column"
    children: Children = ()
    gap: _Gap = 2
    align: _Align = ""


class Grid(Widget, frozen=True):
    """Widgets in a table, row by row. Each column is as wide as its widest."""

    kind = "grid"
    children: Children = ()
    columns: Annotated[int, about("How many in a row.", 1, 64)] = 2
    gap: _Gap = 4


class Panel(Widget, frozen=True):
    """A column in a frame."""

    kind = "panel"
    children: Children = ()
    title: Annotated[str, about("A heading.")] = ""
    padding: Annotated[float, about("Around its children.", 0, 640)] = 10
    gap: _Gap = 4
    align: _Align = ""
    scale: Annotated[int, about("Of its title; 1 suits the HUD.", 1, 2)] = 2


class List(Widget, frozen=True):
    """A column or a grid that scrolls when it is higher than its `height`, or with none, 160."""

    kind = "list"
    children: Children = ()
    columns: Annotated[int, about("How many in a row.", 1, 64)] = 1
    gap: _Gap = 2


class Tooltip(Widget, frozen=True):
    """A column that pops up while its parent is pointed at, or has the focus."""

    kind = "tooltip"
    children: Children = ()
    gap: _Gap = 2


class Text(Widget, frozen=True):
    """Up to 400 characters, which wrap. Nothing in them is taken as formatting."""

    kind = "text"
    text: _Label = ""
    colour: Shade = ""
    align: _Align = ""
    scale: Annotated[int, about("Enlarges the letters.", 1, 4)] = 1
    lines: Annotated[int, about("At most so many. The last is cut short.", 1, 40)] = 12


class Icon(Widget, frozen=True):
    """A sprite's first frame. It is shrunk to fit a `width` or a `height`."""

    kind = "icon"
    sprite: Annotated[str, refers_to("sprites", "What it shows.")] = ""
    scale: Annotated[int, about("Enlarges it.", 1, 8)] = 1
    colour: Shade = ""
    glow: Shade = ""


class Bar(Widget, frozen=True):
    """A bar that is partly full."""

    kind = "bar"
    value: Annotated[float, about("How full it is: 0 is empty, and 1 or more is full.")] = 0
    text: _Label = ""
    colour: Shade = "gold"


class Button(Widget, frozen=True):
    """Something to press. With children, it is a card that has them in a column."""

    kind = "button"
    text: _Label = ""
    on_use: Annotated[Callable[[Player], object] | None, code("Gets who has pressed it.")] = None
    sprite: Annotated[str, refers_to("sprites", "Shown before the text.")] = ""
    children: Children = ()
    colour: Shade = ""
    enabled: _Enabled = True
    selected: Annotated[bool, about("It is marked, as the chosen one of several.")] = False
    key: Annotated[
        str,
        Meta(
            pattern=rf"^({KEYS}|pad_[a-z_]{{1,28}})?\Z",
            description="A key that presses it.",
            examples=["1", "y", "f1"],
        ),
    ] = ""


class Toggle(Widget, frozen=True):
    """A box that is ticked or not."""

    kind = "toggle"
    text: _Label = ""
    value: Annotated[bool, about("Whether it is ticked.")] = False
    on_use: Annotated[
        Callable[[Player, bool], object] | None, code("Gets the player and the new value.")
    ] = None
    enabled: _Enabled = True


class Slider(Widget, frozen=True):
    """A number between two others."""

    kind = "slider"
    text: _Label = ""
    value: Annotated[float, about("Where it stands.")] = 0
    low: Annotated[float, about("The least.")] = 0
    high: Annotated[float, about("The most.")] = 100
    step: Annotated[float, about("From one value to the next.", 0.001, LARGEST)] = 1
    on_use: Annotated[
        Callable[[Player, float], object] | None, code("Gets the player and the new value.")
    ] = None
    enabled: _Enabled = True


class TextField(Widget, frozen=True):
    """A line to type in. Its `value` follows the typing."""

    kind = "text_field"
    value: Annotated[str, about("What is in it.")] = ""
    hint: Annotated[str, about("Shown while it is empty.")] = ""
    longest: Annotated[int, about("Characters.", 1, 200)] = 40
    on_use: Annotated[
        Callable[[Player, str], object] | None, code("Gets the player and the text, on Enter.")
    ] = None
    enabled: _Enabled = True


class Part(Widget, frozen=True):
    """A part of the HUD that each client fills in from what it knows, such as the map."""

    kind = "part"
    name: Annotated[str, one_of("Which. `overview` is a small map of the room.", *PARTS)]


class Line(Widget, frozen=True):
    """A line in the world."""

    kind = "line"
    x: _Offset = 0
    y: _Offset = 0
    to_x: _Offset = 0
    to_y: _Offset = 0
    colour: Shade = ""
    opacity: _Opacity = 1


class Circle(Widget, frozen=True):
    """A circle in the world."""

    kind = "circle"
    radius: _Length = 8
    x: _Offset = 0
    y: _Offset = 0
    filled: Annotated[bool, about("Or else it is an outline.")] = False
    colour: Shade = ""
    opacity: _Opacity = 1


class Rectangle(Widget, frozen=True):
    """A rectangle in the world, around its x and y. Its `width` and `height` are in pixels."""

    kind = "rectangle"
    x: _Offset = 0
    y: _Offset = 0
    filled: Annotated[bool, about("Or else it is an outline.")] = False
    colour: Shade = ""
    opacity: _Opacity = 1


class Marker(Widget, frozen=True):
    """A waypoint. It is on the maps too, and from afar it points the way from the screen's edge."""

    kind = "marker"
    text: _Label = ""
    sprite: Annotated[str, refers_to("sprites", "Shown with it.")] = ""
    colour: Shade = "gold"


class Tint(Widget, frozen=True):
    """A colour over the whole world, under the HUD. It fades in and out."""

    kind = "tint"
    colour: Shade = "dark"
    opacity: _Opacity = 0.3


KINDS: dict[str, type[Widget]] = {each.kind: each for each in Widget.__subclasses__()}


class Window(Protocol):
    """A tree of widgets that `game.show` has shown."""

    @property
    def is_open(self) -> bool:
        """False once it is closed, its time is up, or what it is anchored to has gone."""

    def set(
        self,
        id: str,
        *,
        text: str | None = None,
        value: Any = None,
        colour: Shade | None = None,
        sprite: Annotated[str, refers_to("sprites", "A sprite.")] | None = None,
        tooltip: str | None = None,
        visible: bool | None = None,
        enabled: bool | None = None,
        selected: bool | None = None,
        children: Children | None = None,
    ) -> None:
        """Change fields of the widget with an id. For any others, show the window again."""

    def value(self, id: str) -> Any:
        """The `value` of the widget with an id, as a player may have changed it."""

    def close(self) -> None:
        """Take it off the screen."""
