"""How a field of a declaration states its help, its range and what it refers to."""

from typing import Annotated

from msgspec import Meta

LARGEST = 1e6


def about(text: str, low: float | None = None, high: float | None = None) -> Meta:
    """A line of help and, for a number, its range. A range also keeps NaN out."""
    return Meta(description=text, ge=low, le=high)


def refers_to(kind: str, text: str) -> Meta:
    """An id, or a tuple of ids, of that kind of content. An empty id means none."""
    return Meta(description=text, extra={"refers_to": kind})


def code(text: str) -> Meta:
    """A function, or functions by event. Code stays on the server."""
    return Meta(description=text, extra={"code": True})


Colour = Annotated[str, Meta(pattern="^#[0-9a-fA-F]{6}$")]
