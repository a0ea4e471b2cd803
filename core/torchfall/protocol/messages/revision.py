"""How a catalog changes when mods do. A whole one would hold up a poor link for seconds."""

from typing import Annotated

from msgspec import Meta

from torchfall.protocol.catalog import MOST_OF_A_KIND, Catalog, Number
from torchfall.protocol.messages.base import Malformed, Message

KINDS = tuple(name for name in Catalog.__struct_fields__ if name != "edition")
_Numbers = Annotated[list[Number], Meta(max_length=MOST_OF_A_KIND)]


class Revision(Message, frozen=True):
    """What an edition of the catalog has anew."""

    entries: Catalog
    numbers: Annotated[list[_Numbers], Meta(max_length=len(KINDS))]
    """Of those entries, for each of `KINDS`."""

    @classmethod
    def between(cls, old: Catalog, new: Catalog) -> "Revision":
        entries, numbers = {}, []
        for kind in KINDS:
            before, after = getattr(old, kind), getattr(new, kind)
            numbers.append([n for n, each in enumerate(after) if before[n : n + 1] != [each]])
            entries[kind] = [after[number] for number in numbers[-1]]
        return cls(Catalog(**entries, edition=new.edition), numbers)

    def applied_to(self, old: Catalog) -> Catalog:
        whole = {kind: list(getattr(old, kind)) for kind in KINDS}
        if [len(getattr(self.entries, kind)) for kind in KINDS] != list(map(len, self.numbers)):
            raise Malformed("content without its numbers")
        for (kind, known), numbers in zip(whole.items(), self.numbers, strict=True):
            for number, entry in zip(numbers, getattr(self.entries, kind), strict=True):
                if not 0 <= number <= len(known):
                    raise Malformed("content with a gap in its numbers")
                known[number : number + 1] = [entry]
        return Catalog(**whole, edition=self.entries.edition)
