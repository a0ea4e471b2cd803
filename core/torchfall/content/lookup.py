"""`api.Lookup`, on a registry."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from torchfall import api
from torchfall.content.pack import Reference
from torchfall.content.registry import Registry
from torchfall.content.validation import AnyStruct, checked
from torchfall.errors import unknown
from torchfall.text_files import MistakeAt, as_struct, in_words


@dataclass(frozen=True)
class RegistryLookup:
    """Two are equal if they have the same registry."""

    _registry: Registry

    def __call__(self, kind: str, id: str, /) -> Any:
        return self._registry.lookup(kind, id)

    def all(self, kind: type[Any]) -> list[Any]:
        return self._registry.all(kind)

    @property
    def events(self) -> Mapping[str, type[api.Event]]:
        return self._registry.events

    def read(self, values: Mapping[str, Any], table: type[AnyStruct], namespace: str) -> AnyStruct:
        references: list[Reference] = []
        try:
            made = checked(as_struct(dict(values), table), namespace, table.__name__, references)
        except MistakeAt as mistake:
            raise MistakeAt(in_words(str(mistake)), *mistake.keys) from None
        for each in references:
            if each.id not in (known := self._registry[each.kind]):
                field = each.where.rpartition(".")[2]
                raise MistakeAt(str(unknown(known.what, each.id, known)), field)
        return made
