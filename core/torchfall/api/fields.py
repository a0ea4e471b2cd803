"""How a field of a declaration states its help, its range and what it refers to."""

from typing import Annotated

from msgspec import Meta

LARGEST = 1_000_000
FASTEST = 10_000
"""Pixels a second."""
KEYS = (
    r"[a-z0-9`=,./;'\[\]\\-]|f[1-9]|f1[0-2]|mouse[1-5]|wheel_(up|down)|[lr](shift|control|alt)|"
    r"(arrow|page)_(up|down)|arrow_(left|right)|space|enter|tab|backspace|insert|delete|home|end"
)
"""A pattern for the names of keys and mouse buttons."""


def about(text: str, low: float | None = None, high: float | None = None) -> Meta:
    """A line of help and, for a number, its range. A range also keeps NaN out."""
    return Meta(description=text, ge=low, le=high)


def refers_to(kind: str, text: str) -> Meta:
    """An id, a tuple of ids or a table by ids, of that kind of content. An empty id means none."""
    return Meta(description=text, extra={"refers_to": kind})


def one_of(text: str, *words: str, optional: bool = False) -> Meta:
    """One of a few words, or if `optional`, none."""
    pattern = rf"^({'|'.join(words)}){'?' * optional}\Z"
    return Meta(pattern=pattern, description=text, examples=list(words))


def code(text: str) -> Meta:
    """A function, or functions by event. Code stays on the server."""
    return Meta(description=text, extra={"code": True})


unlisted = Meta(extra={"unlisted": True})
"""Marks a field that the editor's forms leave out, such as a component's running state."""

read_only = Meta(extra={"read_only": True})
"""Marks a filter's field that only informs."""

own_name = Meta(extra={"own_name": True})
"""Marks a name with a namespace, which a mod may leave out to mean its own."""

Colour = Annotated[str, Meta(pattern="^#[0-9a-fA-F]{6}$", examples=["#ff8800"])]

ThingId = Annotated[str, refers_to("things", "An enemy, prop, weapon or item.")]
ProjectileId = Annotated[str, refers_to("projectiles", "A projectile.")]
StatusId = Annotated[str, refers_to("status_effects", "A status effect.")]
UnlockId = Annotated[str, refers_to("unlocks", "An unlock.")]
AchievementId = Annotated[str, refers_to("achievements", "An achievement.")]
TileId = Annotated[str, refers_to("tiles", "A tile.")]
SpriteId = Annotated[str, refers_to("sprites", "A sprite.")]
SoundId = Annotated[str, refers_to("sounds", "A sound.")]
Layers = Annotated[int, about("A sum of `Layer` values, or such as `foes`.", 0, 2**31 - 1)]
StatId = Annotated[str, refers_to("stats", "A stat.")]
BranchId = Annotated[str, refers_to("branches", "A branch.")]
