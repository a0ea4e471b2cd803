"""A TOML text seen through its declaration: each field with its help, its default and its value."""

import functools
import re
import tomllib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import msgspec
from msgspec import Struct, inspect

from torchfall import api
from torchfall.content.toml_definitions import LAYER_FIELDS
from torchfall.content.validation import fields_of
from torchfall.text import field_name
from torchfall.toml_editing import edit_toml, swapped, value_at
from torchfall.toml_statements import Keys
from torchfall.translatable import english, tr

Lists = inspect.VarTupleType, inspect.ListType
Numbers = inspect.IntType, inspect.FloatType
Components = Mapping[str, type[api.Component]]


def spoken(name: str) -> str:
    """Of a declared name. This and the three below reach translators through `form_texts`."""
    return tr(name.rpartition(":")[2].replace("_", " ").capitalize())


def one_of(name: str) -> str:
    """What an entry of a list with this name is called."""
    return tr(re.sub("(?<=ch)es$|(?<=us)es$|s$", "", spoken(name)))


def adding(what: str) -> str:
    return tr(f"Add {'an' if what[0] in 'aeiou' else 'a'} {what}")


def purpose_of(declaration: type) -> str:
    return tr((declaration.__doc__ or "").partition("\n")[0])


@dataclass
class FormTable:
    """A TOML text with the struct that declares it, as the model behind a form.

    `write` gets the new text, and what was changed. `keys` lead to the declared part.
    """

    text: str
    declaration: type[Struct]
    write: Callable[[str, object], None]
    components: Components
    choices: Callable[[Keys], list[str]] = lambda keys: []
    keys: Keys = ()
    defaults: Struct | None = None
    document: api.Document | None = None
    """It may know more of the fields than their declaration says."""
    _summaries: dict[Keys, str] = field(default_factory=dict)

    def summary(self, where: Keys) -> str:
        if self.document and where not in self._summaries:
            self._summaries[where] = self.document.summary(where)
        return self._summaries.get(where, "")

    @functools.cached_property
    def values(self) -> dict[str, Any]:
        return tomllib.loads(self.text)

    def node(self, where: Keys) -> "Node":
        """Or the nearest above it that is there."""
        kind = inspect.StructType(self.declaration, ())
        node = Node(self, None, "", self.keys, kind, default=self.defaults)
        for name in where:
            if not (child := next((each for each in node.children if each.name == name), None)):
                break
            node = child
        return node


@dataclass
class Node:
    """One field, list entry or nested table of a `FormTable`."""

    table: FormTable
    parent: "Node | None"
    name: str | int
    keys: Keys
    """As the file spells them."""
    kind: inspect.Type
    help: str = ""
    extra: dict[str, Any] = field(default_factory=dict)
    default: Any = None
    required: bool = False
    examples: list[str] = field(default_factory=list)

    @property
    def where(self) -> Keys:
        return (*self.parent.where, self.name) if self.parent else ()

    @property
    def written(self) -> Any:
        return value_at(self.table.values, self.keys)

    @property
    def value(self) -> Any:
        return _plain(self.default) if self.written is None else self.written

    @property
    def label(self) -> str:
        if self.word:
            return spoken(self.word)
        if isinstance(self.name, int):
            return one_of(str(self.parent and self.parent.name)) + f" {self.name + 1}"
        is_own = self.parent and isinstance(self.parent.kind, inspect.DictType)
        return english(spoken(self.name)) if is_own else spoken(self.name)

    @property
    def declaration(self) -> type[Struct] | None:
        return self.kind.cls if isinstance(self.kind, inspect.StructType) else None

    @property
    def is_components(self) -> bool:
        return self.name == "components" and self.item.declaration is api.Component

    @property
    def is_mixed(self) -> bool:
        """Whether it is a list of tables that are declared in several ways."""
        return "one_of" in self.extra and isinstance(self.kind, Lists)

    @property
    def declarations(self) -> Mapping[str, type[Struct]]:
        return self.table.document.declarations(self.where) if self.table.document else {}

    @property
    def word(self) -> str:
        """Of an entry of such a list: what says how it is declared."""
        if not (self.parent and self.parent.is_mixed and isinstance(self.written, dict)):
            return ""
        words = (v for key, v in self.written.items() if field_name(key) == self.extra["one_of"])
        return field_name(str(next(words, ""))).replace(" ", "_")

    @property
    def is_layers(self) -> bool:
        return self.name in LAYER_FIELDS and isinstance(self.kind, inspect.IntType)

    @property
    def item(self) -> "Node":
        """What a list's next entry would be. For anything else, itself."""
        if not isinstance(self.kind, Lists):
            return self
        return self._child(len(self.value or ()), self.kind.item_type)

    def _child(self, name: str | int, kind: inspect.Type, default: Any = None) -> "Node":
        written = self.written if isinstance(self.written, dict) else {}
        spelt = (
            name if name in written else next((k for k in written if field_name(k) == name), name)
        )
        child = Node(self.table, self, name, (*self.keys, spelt), kind, default=default)
        if isinstance(name, int):
            child.help, child.extra = self.help, self.extra
        while isinstance(child.kind, inspect.Metadata | inspect.UnionType):
            if isinstance(child.kind, inspect.UnionType):
                child.kind = child.kind.types[0]
            else:
                child.help = tr((child.kind.extra_json_schema or {}).get("description", child.help))
                examples = (child.kind.extra_json_schema or {}).get("examples", ())
                child.examples = list(examples or child.examples)
                child.extra, child.kind = child.extra | (child.kind.extra or {}), child.kind.type
        if child.word and (declaration := self.declarations.get(child.word)):
            child.kind = inspect.StructType(declaration, ())
        return child

    def entry(self, name: str) -> "Node":
        """A component, or an entry of a table of names, whether or not it is there."""
        if isinstance(self.kind, inspect.DictType):
            child = self._child(name, self.kind.value_type, (self.default or {}).get(name))
            child.help = child.help or self.help
            return child
        component = self.table.components[name]
        child = self._child(name, inspect.StructType(component, ()))
        child.help = purpose_of(component)
        return child

    @functools.cached_property
    def children(self) -> list["Node"]:
        value = self.value
        if self.declaration:
            return [each for each in self._fields(self.declaration) if each.is_listed]
        if self.is_components:
            names = map(field_name, value if isinstance(value, dict) else ())
            return [self.entry(name) for name in names if name in self.table.components]
        if isinstance(self.kind, inspect.DictType) and isinstance(value, dict):
            return [self.entry(name) for name in value]
        if isinstance(self.kind, Lists) and isinstance(value, list):
            return [self._child(n, self.kind.item_type, each) for n, each in enumerate(value)]
        return []

    def _fields(self, declaration: type[Struct]) -> list["Node"]:
        found, declared = [], {each.name: each for each in msgspec.structs.fields(declaration)}
        for each in (each for each in fields_of(declaration) if not each.is_code):
            made, given = declared[each.name].default_factory, declared[each.name].default
            default = None if each.required else given if made is msgspec.NODEFAULT else made()
            default = getattr(self.default, each.name, default)
            name = declared[each.name].encode_name
            found.append(self._child(name, inspect.type_info(each.type), default))
            found[-1].required = each.required and default is None
        return sorted(found, key=lambda n: (n.name != "name", not n.required, not n.is_components))

    @property
    def is_listed(self) -> bool:
        is_format = self.name == "version" and isinstance(self.kind, inspect.LiteralType)
        needs_code = self.declaration and any(
            each.required and each.is_code for each in fields_of(self.declaration)
        )
        if self.table.document and self.table.document.hides(self.where):
            return False
        return not (self.name == "id" or is_format or needs_code or self.extra.get("unlisted"))

    @property
    def lacks(self) -> list[str]:
        """Of a component: those that it needs, and that are not there."""
        if not (self.parent and self.parent.is_components):
            return []
        known, present = self.table.components, {each.name for each in self.parent.children}
        needs = known[str(self.name)].needs
        return [name for name, each in known.items() if each in needs and name not in present]

    def fresh(self, first: Callable[["Node"], str]) -> Any:
        """The least that is valid. `first` gives the text that a field begins with."""
        match self.kind:
            case _ if self.default is not None:
                return _plain(self.default)
            case inspect.StructType():
                return {each.name: each.fresh(first) for each in self.children if each.required}
            case inspect.VarTupleType(min_length=least) | inspect.ListType(min_length=least):
                return [self.item.fresh(first)] * (least or 0)
            case inspect.IntType(ge=low, le=high) | inspect.FloatType(ge=low, le=high):
                return min(max(low or 0, 1), high or 1)
            case inspect.LiteralType(values=values):
                return values[0]
            case inspect.TupleType(item_types=parts):
                return [1] * len(parts)
            case inspect.BoolType():
                return False
            case inspect.DictType():
                return {}
        return first(self)

    def put(self, value: Any, what: object = None) -> None:
        """None takes it out. What lies within a default writes the rest of that default too."""
        above = self.parent
        if above and above.parent and above.written is None and (whole := above.value):
            text = edit_toml(self.table.text, above.keys, whole)
        else:
            text = self.table.text
        text = edit_toml(text, self.keys, value)
        if above and above.declaration and value_at(tomllib.loads(text), above.keys) is None:
            text = edit_toml(text, above.keys, {})  # its last dotted key was all there was of it
        self.table.write(text, what)

    def swap(self, index: int) -> None:
        """An entry of this list with the next."""
        text = edit_toml(self.table.text, self.keys, self.value)
        self.table.write(swapped(text, self.keys, index), None)


def _plain(value: Any) -> Any:
    """As TOML has it."""
    if isinstance(value, tuple | list):
        return list(map(_plain, value))
    if isinstance(value, Struct):
        value = msgspec.structs.asdict(value)
    if isinstance(value, dict):
        return {key: _plain(part) for key, part in value.items() if part is not None}
    return int(value) if isinstance(value, api.Layer) else value
