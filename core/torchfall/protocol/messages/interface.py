"""Windows of widgets as they travel: flat lists of nodes, patches to those, and players' answers.

A window is its own node, of depth 0, and then its widgets in reading order. A node has the fields
of every kind of widget, and only those that differ from what the client has are sent.
"""

import zlib
from collections import Counter
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import asdict, astuple

from torchfall.api import ui
from torchfall.api.fields import one_of
from torchfall.protocol.catalog import Button, Number, Text
from torchfall.protocol.messages.base import Count, Malformed, Message, Place
from torchfall.text import shortened

MOST_WINDOWS, MOST_NODES = 512, 4096
"""For one player."""
LONGEST_ANSWER = 200
KINDS = "window", "emitter", "sound", *ui.KINDS
CONTROLS = "button", "toggle", "slider", "text_field"

_Size = Annotated[float, Meta(ge=0, le=4096)]
_Offset = Annotated[float, Meta(ge=-4096, le=4096)]
_Figure = Annotated[float, Meta(ge=-1e6, le=1e6)]
_Share = Annotated[float, Meta(ge=0, le=1)]


class Node(Struct, frozen=True, forbid_unknown_fields=True):
    """A window, a widget, or a component that is shown or heard. `api` explains the fields."""

    kind: Annotated[str, one_of("", *KINDS)] = "text"
    depth: Annotated[int, Meta(ge=0, le=ui.DEEPEST)] = 0
    id: Text = ""
    text: Text = ""
    title: Text = ""
    hint: Text = ""
    tooltip: Text = ""
    name: Annotated[str, one_of("", *ui.PARTS, optional=True)] = ""
    value: bool | _Figure | Text = 0.0
    colour: ui.Shade = ""
    glow: ui.Shade = ""
    sprite: Number = -1
    width: _Size = 0
    height: _Size = 0
    gap: _Size = 0
    padding: _Size = 0
    grow: bool = False
    align: Literal["", "left", "centre", "right"] = ""
    columns: Annotated[int, Meta(ge=1, le=64)] = 1
    scale: Annotated[int, Meta(ge=1, le=8)] = 1
    lines: Annotated[int, Meta(ge=1, le=40)] = 12
    enabled: bool = True
    selected: bool = False
    key: Button = ""
    low: _Figure = 0
    high: _Figure = 0
    step: Annotated[float, Meta(ge=0.001, le=1e6)] = 1
    longest: Annotated[int, Meta(ge=1, le=LONGEST_ANSWER)] = 40
    x: _Offset = 0
    y: _Offset = 0
    to_x: _Offset = 0
    to_y: _Offset = 0
    radius: _Size = 0
    filled: bool = False
    opacity: _Share = 1
    place: Annotated[str, one_of("", *ui.PLACES, "usual", "entity", "room", "elsewhere")] = "top"
    entity: Count = 0
    room: tuple[Place, Place] = 0, 0
    """For a window that is `elsewhere`, of which only the markers are sent."""
    order: Annotated[int, Meta(ge=-1000, le=1000)] = 0
    modal: bool = False
    closable: bool = False
    pauses: bool = False
    rate: Annotated[float, Meta(ge=0, le=500)] = 0
    burst: Annotated[int, Meta(ge=0, le=200)] = 0
    seconds: Annotated[float, Meta(ge=0.05, le=10)] = 1
    size: Annotated[float, Meta(ge=0.1, le=16)] = 1
    end_colour: ui.Shade | None = None
    speed: _Size = 0
    angle: _Offset = 0
    spread: _Size = 0
    gravity: _Offset = 0
    sound: Number = -1
    volume: _Share = 1


BLANK = Node()


class WindowPatch(Message, frozen=True):
    """How many nodes a window has now, and by their places the fields that have changed.

    With no nodes it is closed.
    """

    number: Count
    count: Annotated[int, Meta(ge=0, le=ui.MOST_WIDGETS + 1)]
    changes: Annotated[list[tuple[Count, dict[str, Any]]], Meta(max_length=ui.MOST_WIDGETS + 1)]

    @classmethod
    def between(cls, number: int, old: list[Node], new: list[Node]) -> "WindowPatch":
        changes = []
        for place, node in enumerate(new):
            if (before := old[place] if place < len(old) else BLANK) != node:
                triples = zip(Node.__struct_fields__, astuple(before), astuple(node), strict=True)
                changes.append((place, {name: b for name, a, b in triples if a != b}))
        return cls(number, len(new), changes)

    def applied_to(self, old: list[Node]) -> list[Node]:
        new = old[: self.count] + [BLANK] * (self.count - len(old))
        try:
            for place, fields in self.changes:
                new[place] = msgspec.convert(asdict(new[place]) | fields, Node)
        except (IndexError, msgspec.ValidationError) as error:
            raise Malformed(f"an unreadable widget ({shortened(error, 100)})") from None
        deepest = 0
        for place, node in enumerate(new):
            is_a_root = node.kind == "window", node.depth == 0
            if node.depth > deepest or is_a_root != (not place, not place):
                raise Malformed("widgets that make no tree")
            deepest = node.depth + 1
        return new


class UseWidget(Message, frozen=True):
    """A player has used a control, or with no `key`, has backed out of a modal window."""

    window: Count
    key: Annotated[int, Meta(ge=0, lt=2**32)] | None = None
    """As `keys_of` gives it, so that an answer to a widget that has gone meets no other."""
    value: bool | _Figure | Text = ""
    """For a button, its text."""
    is_typing: bool = False
    """A text that is not yet entered."""


def keys_of(nodes: list[Node]) -> list[int]:
    """A number for each, from its id or else its place among its kind, and those of its parents."""
    keys, parents, seen = [], [0], Counter[tuple[int, str]]()
    for node in nodes:
        parent, name = parents[node.depth], f"{node.kind} {node.id}"
        seen[parent, name] += 1
        keys.append(zlib.crc32(f"{name} {seen[parent, name]}".encode(), parent))
        parents[node.depth + 1 :] = keys[-1:]
    return keys
