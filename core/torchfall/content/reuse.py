"""Finds definitions before there is a registry, for a plugin or mod that builds on them."""

import contextlib
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from torchfall import api
from torchfall.content.assembly import changed
from torchfall.content.pack import Pack
from torchfall.content.registry import AnyContent, singular
from torchfall.content.validation import id_among
from torchfall.errors import Mistake, unknown


def as_written(packs: Iterable[Pack], kind: type[AnyContent]) -> dict[str, AnyContent]:
    """By id, with no change applied."""
    written = (each for pack in packs for each, _ in pack.definitions)
    return {each.id: each for each in written if isinstance(each, kind)}


def _chase(self: api.Entity) -> api.Script:
    while True:
        yield self.chase()


def original(packs: Sequence[Pack], reader: Pack, kind: type[AnyContent], id: str) -> AnyContent:
    """With the changes that come before those that `reader` is about to make."""
    known = as_written(packs, kind)
    kind_name = getattr(kind, "kind", "things")
    if (found := known.get(id_among(kind_name, id, reader.namespace))) is None:
        raise unknown(singular(kind) if hasattr(kind, "kind") else "thing", id, known)
    for pack in packs[: packs.index(reader) + 1]:
        for change, _ in pack.changes:
            target = change.kind, id_among(change.kind, change.id, pack.namespace)
            with contextlib.suppress(Mistake):  # its own plugin is refused for that later
                if target == (found.kind, found.id):
                    found = changed(found, change, pack.namespace, [])
    if isinstance(found, api.Enemy) and not (found.behaviour or found.get(api.PathFollower)):
        return replace(found, behaviour=_chase)
    return found
