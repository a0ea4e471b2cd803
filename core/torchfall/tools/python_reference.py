"""The reference page of the Python API, read off `api.__all__`, its declarations and docstrings."""

import ast
import collections.abc
import enum
import functools
import importlib
import inspect
import itertools
import re
import sys
import types
import typing
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

from torchfall import api
from torchfall.lua.api_members import help_of
from torchfall.tools.markdown import table
from torchfall.tools.outline import bounds

OPENING = """# Python reference

Generated from the declarations of `torchfall.api`. [Writing a plugin](plugins.md) shows how the
parts fit, and has the fixtures for tests. [The hooks](hooks.md) have a page of their own.

- A class lists only what it adds to the one that it is derived from.
- A field without a default is required. Give fields by name, but for a definition's `id` and those
  shown after the name of their class.
- An id is a `str`. [The catalogue](catalogue.md) has the game's.
"""
FAMILIES: dict[str, tuple[type, ...]] = {
    "Definitions": (api.Content,),
    "Components": (api.Component,),
    "Events": (api.Event,),
}


class Export(NamedTuple):
    """A public name of a module. `note` is the text under its assignment, if it has one."""

    name: str
    value: Any
    note: str


@functools.cache
def _statements(module: types.ModuleType) -> list[ast.stmt]:
    return ast.parse(inspect.getsource(module)).body


def _assigned(body: list[ast.stmt]) -> dict[str, str]:
    """The names that some statements assign, each with the docstring that follows."""
    notes = {}
    for statement, after in itertools.pairwise([*body, ast.Pass()]):
        if isinstance(statement, ast.Assign | ast.AnnAssign):
            target = statement.targets[0] if isinstance(statement, ast.Assign) else statement.target
            note = getattr(after.value, "value", "") if isinstance(after, ast.Expr) else ""
            for name in (each.id for each in ast.walk(target) if isinstance(each, ast.Name)):
                notes[name] = note if isinstance(note, str) else ""
    return notes


def _note(module: types.ModuleType, name: str) -> str:
    """Python keeps no docstring of a constant, so its imports are followed to the source."""
    for each in _statements(module):
        if isinstance(each, ast.ImportFrom) and name in (alias.name for alias in each.names):
            origin = importlib.import_module(
                "." * each.level + (each.module or ""), module.__package__
            )
            return _note(origin, name) if origin.__name__.startswith("torchfall.") else ""
    return _assigned(_statements(module)).get(name, "")


def _exports(module: types.ModuleType) -> list[Export]:
    """Those in `__all__`, or else all that the module itself defines."""
    assigned = _assigned(_statements(module))
    names = getattr(module, "__all__", None) or [
        name
        for name, value in vars(module).items()
        if name[0] != "_"
        and (name in assigned or getattr(value, "__module__", "") == module.__name__)
    ]
    values = {name: getattr(module, name) for name in sorted(names)}
    return [
        Export(name, value, "" if inspect.ismodule(value) else _note(module, name))
        for name, value in values.items()
    ]


def _hints(declared: Any) -> dict[str, Any]:
    """Names that a file imports only for type checkers are looked up in the API."""
    known = vars(api) | vars(sys.modules[declared.__module__])
    try:
        return typing.get_type_hints(declared, localns=known, include_extras=True)
    except NameError:
        return dict(inspect.get_annotations(declared))


def _spelt(hint: Any) -> str:
    """A type as one would write it, without its notes and modules."""
    origin, parts = typing.get_origin(hint), typing.get_args(hint)
    if origin in (typing.Annotated, typing.Final, typing.ClassVar):
        return _spelt(parts[0])
    if origin is collections.abc.Generator and hint == api.Script:
        return "Script"
    if origin in (typing.Union, types.UnionType):
        return " | ".join(map(_spelt, parts))
    if origin is typing.Literal:
        return f"Literal[{', '.join(map(_literal, parts))}]"
    if origin:
        return f"{origin.__name__}[{', '.join(map(_spelt, parts))}]"
    match hint:
        case list():
            return f"[{', '.join(map(_spelt, hint))}]"
        case typing.TypeVar(__bound__=bound) if bound:
            return _spelt(bound)
        case typing.ForwardRef():
            return hint.__forward_arg__
        case None | types.NoneType:
            return "None"
    return "..." if hint is ... else str(getattr(hint, "__name__", hint))


def _literal(value: Any) -> str:
    """The same in every run, which `repr` of a function or a set is not."""
    if isinstance(value, enum.Enum):
        names = (value.name or str(value.value)).split("|")
        return " | ".join(f"{type(value).__name__}.{name}" for name in names)
    if isinstance(value, set | frozenset):
        return "{" + ", ".join(sorted(map(_literal, value))) + "}" if value else "set()"
    if callable(value):
        return str(getattr(value, "__name__", type(value).__name__))
    return re.sub(r" at 0x\w+", "", repr(value)).replace("'", '"')


def _prose(text: str | None) -> str:
    return " ".join((text or "").split())


def _meaning(hint: Any, note: str = "") -> str:
    return _prose(f"{note or help_of(hint)} {bounds(hint)}" if typing.get_origin(hint) else note)


def _function(name: str, function: Callable[..., Any]) -> tuple[str, str]:
    hints, listed = _hints(function), list[str]()
    for each in inspect.signature(function).parameters.values():
        if each.name in ("self", "cls"):
            continue
        if each.kind == each.KEYWORD_ONLY and not any(text[0] == "*" for text in listed):
            listed.append("*")
        text = "*" * (each.kind == each.VAR_POSITIONAL) + "**" * (each.kind == each.VAR_KEYWORD)
        text += each.name + (f": {_spelt(hints[each.name])}" if each.name in hints else "")
        listed.append(text if each.default is each.empty else f"{text} = {_literal(each.default)}")
    result = _spelt(hints.get("return"))
    signature = f"{name}({', '.join(listed)})" + f" -> {result}" * (result != "None")
    return f"`{signature}`", _prose(function.__doc__)


def _owners(kind: type, exported: list[Any]) -> list[type]:
    """The class, and those of its ancestors that have no section in which to list their members."""
    listed = {each for parent in kind.__mro__[1:] if parent in exported for each in parent.__mro__}
    own = (
        each for each in kind.__mro__ if each.__module__.startswith(("torchfall", kind.__module__))
    )
    return [each for each in own if each not in listed][::-1]


def _defaults(kind: type) -> dict[str, str]:
    if not issubclass(kind, Struct):
        return {name: _literal(each) for name, each in getattr(kind, "_field_defaults", {}).items()}
    pairs = zip(reversed(kind.__struct_fields__), reversed(kind.__struct_defaults__), strict=False)
    return {
        name: _literal(default.factory() if hasattr(default, "factory") else default)
        for name, default in pairs
        if default is not msgspec.NODEFAULT
    }


def _fields(kind: type, owners: list[type]) -> Iterator[list[str]]:
    hints, defaults = _hints(kind), _defaults(kind)
    for owner in owners:
        bodies = (
            each.body
            for each in _statements(sys.modules[owner.__module__])
            if isinstance(each, ast.ClassDef) and each.name == owner.__name__
        )
        notes = _assigned(next(bodies, []))
        for name, written in inspect.get_annotations(owner).items():
            hint = hints.get(name, written)
            if name[0] != "_" and typing.get_origin(hint) is not typing.ClassVar:
                default = f"`{defaults[name]}`" if name in defaults else ""
                meaning = _meaning(hint, notes.get(name, ""))
                yield [f"`{name}`", f"`{_spelt(hint)}`", default, meaning]
        for name, part in vars(owner).items():
            if isinstance(part, property) and part.fget and name[0] != "_":
                result = _spelt(_hints(part.fget).get("return", Any))
                yield [
                    f"`{name}`",
                    f"`{result}`",
                    "" if part.fset else "read-only",
                    _prose(part.__doc__),
                ]


def _class(name: str, kind: type, exported: list[Any]) -> list[str]:
    lines = [f"### {name}", "", inspect.cleandoc(kind.__doc__ or "")]
    if issubclass(kind, enum.Enum):
        members = (f"`{key}` {each.value}" for key, each in kind.__members__.items())
        lines += ["", f"{', '.join(members)}."]
    facts = [f"Derived from `{each.__name__}`." for each in kind.__bases__ if each in exported]
    in_order = [each for each in getattr(kind, "__match_args__", ()) if each != "id"]
    facts += [f"`{name}({', '.join(in_order)})`"] * bool(in_order)
    lines += ["", " ".join(facts)] * bool(facts) + [""]
    owners = _owners(kind, exported)
    if fields := list(_fields(kind, owners)):
        lines += table(("Field", "Type", "Default", "Meaning"), fields)[1:]
    methods = {
        key: _function(key, function)
        for owner in owners
        for key, part in vars(owner).items()
        if key[0] != "_" and inspect.isfunction(function := getattr(part, "__func__", part))
    }
    return lines + table(("Method", "Meaning"), methods.values())[1:] * bool(methods)


def _family(kind: type) -> str:
    if getattr(kind, "_is_protocol", False):
        return "Handles"
    return next((name for name in FAMILIES if issubclass(kind, FAMILIES[name])), "Other classes")


def _value(export: Export) -> tuple[str, str, str]:
    if typing.get_origin(export.value) is collections.abc.Generator:
        shown = f"Generator[{', '.join(map(_spelt, typing.get_args(export.value)))}]"
    else:
        shown = (_spelt if typing.get_origin(export.value) else _literal)(export.value)
    return f"`{export.name}`", f"`{shown}`", _meaning(export.value, export.note)


def _module(module: types.ModuleType, prefix: str, exported: list[Any]) -> list[str]:
    """The sections of the API itself, or with a `prefix`, the one section of a submodule."""
    exports = _exports(module)
    exported = exported + [each.value for each in exports if inspect.isclass(each.value)]
    sections: dict[str, list[str]] = {name: [] for name in ("Handles", *FAMILIES, "Other classes")}
    functions, values, submodules = [], [], []
    for each in exports:
        name = prefix + each.name
        if inspect.ismodule(each.value):
            submodules += [f"## {name}", "", inspect.getdoc(each.value) or "", ""]
            submodules += _module(each.value, f"{name}.", exported)
        elif inspect.isclass(each.value) and each.value.__module__ != "builtins":
            sections[_family(each.value)] += _class(name, each.value, exported)
        elif inspect.isfunction(each.value):
            functions.append(_function(name, each.value))
        else:
            values.append(_value(each._replace(name=name)))
    sections["Functions"] = table(("Function", "Meaning"), functions)[1:] * bool(functions)
    sections["Constants and types"] = table(("Name", "Is", "Meaning"), values)[1:] * bool(values)
    lines: list[str] = []
    for title, section in sections.items():
        lines += [f"## {title}", ""] * bool(section and not prefix) + section
    return lines + submodules


def python_reference(module: types.ModuleType = api) -> str:
    return "\n".join([OPENING, *_module(module, "", [])])
