"""All that others may rely on, a line for each name. To take new names into the promise:

    python tests/support/surface.py

A line is a name, and for what can be called, its parameters as in Python, with `=` after those that
may be left out. An operand of a command is a positional parameter, and a flag a named one.
"""

import enum
import inspect
import re
from pathlib import Path

import click
from msgspec import Struct

import torchfall_dungeon
import torchfall_levels
from torchfall import api, testing
from torchfall.api import hooks
from torchfall.content.plugins import load_content
from torchfall.content.registry import KINDS
from torchfall.lua.api_members import REQUIRED, fields_of
from torchfall.lua.manifest import ModManifest
from torchfall.server.commands import COMMANDS
from torchfall.server.config import Config
from torchfall.testing import fixtures
from torchfall.tools.outline import Outline
from torchfall_launcher.cli import torchfall

PROMISED = Path(__file__).parents[1] / "samples" / "surface.txt"


def _signature(parameters):
    """From triples of a name, whether it is optional, and whether it is given only by name."""
    listed = [(name + "=" * optional, named) for name, optional, named in parameters]
    first, rest = ([text for text, named in listed if named == kind] for kind in (False, True))
    return f"({', '.join(first + ['*'] * bool(rest) + rest)})"


def _of_callable(function):
    if isinstance(function, type(Struct)):
        return _signature(
            (each.name, each.default is not REQUIRED, each.name not in function.__match_args__)
            for each in fields_of(function)
        )
    return _signature(
        (p.name, p.default is not p.empty or p.kind == p.VAR_POSITIONAL, p.kind >= p.KEYWORD_ONLY)
        for p in inspect.signature(function).parameters.values()
        if p.name != "self"
    )


def _of_class(name, kind):
    if issubclass(kind, enum.Enum):
        yield from (f"{name}.{key} is {each.value}" for key, each in kind.__members__.items())
    made = issubclass(kind, Struct) or inspect.isfunction(vars(kind).get("__init__"))
    made &= kind not in (api.Layout, testing.Bench) and not getattr(kind, "_is_protocol", False)
    yield name + (_of_callable(kind) if made else "")
    for owner in (each for each in kind.__mro__ if each.__module__.startswith("torchfall.")):
        for member in {*vars(owner), *inspect.get_annotations(owner)}:
            value = getattr(kind, member, None)
            if member.startswith("_") or isinstance(value, enum.Enum):
                continue
            if inspect.isroutine(value):
                yield f"{name}.{member}{_of_callable(value)}"
            elif member not in getattr(kind, "__struct_fields__", ()):
                yield f"{name}.{member}"


def _python():
    for module in api, testing, torchfall_dungeon, torchfall_levels:
        for name in module.__all__:
            value, name = getattr(module, name), f"{module.__name__.split('.')[-1]}.{name}"
            if inspect.isclass(value) and value.__module__.startswith("torchfall"):
                yield from _of_class(name, value)
            else:
                yield name + (_of_callable(value) if inspect.isfunction(value) else "")
    for name, hook in vars(hooks).items():
        if hasattr(hook, "torchfall_spec"):
            yield f"hook {name}{_of_callable(hook)}"
    yield from (f"fixture {name}" for name in ("bench", "make_bench") if hasattr(fixtures, name))


def _lua(registry):
    outline = Outline(registry)
    owners = {each.name: each.members for each in outline.classes()}
    for owner, members in (owners | {"game": outline.game} | outline.plugins).items():
        for member in members:
            outline.parameters(member)  # which finds the tables that a mod may write
            given = [(p.name, p.default is not REQUIRED, p.named) for p in member.parameters or ()]
            yield f"lua {owner}.{member.name}" + _signature(given) * (member.parameters is not None)
            if member.settable:
                yield f"lua {owner}.{member.name} can be set"
    for struct in outline.written:
        fields = (
            (each.name, each.default is not REQUIRED, True) for each, _ in outline.fields(struct)
        )
        yield f"table {struct.__name__}{_signature(fields)}"
    yield from (f"event {name}" for name in registry.events)
    yield from (f"component {name}" for name in registry.components)


def _commands(command, context, name):
    parameters = []
    for each in command.params:
        is_flag = isinstance(each, click.Option)
        words = (*each.opts, *each.secondary_opts) if is_flag else [each.name]
        parameters += [(word, not each.required, is_flag) for word in words]
    yield name + _signature(parameters)
    for word in command.list_commands(context) if isinstance(command, click.Group) else ():
        yield from _commands(command.get_command(context, word), context, f"{name} {word}")


def surface():
    registry = load_content()
    lines = {
        *_python(),
        *_lua(registry),
        *_commands(torchfall, click.Context(torchfall), "torchfall"),
    }
    lines |= {f"admin {name}" for name in COMMANDS}
    lines |= {f"server's file{_of_callable(Config)}", f"mod.toml{_of_callable(ModManifest)}"}
    lines |= {f"id {kind} {id}" for kind in (*KINDS, "sprites", "sounds") for id in registry[kind]}
    return sorted(lines)


def _parsed(line):
    name, parameters = re.fullmatch(r"([^(]*)(?:\((.*)\))?", line).groups()
    if parameters is None:
        return name, None
    words = [word for word in parameters.split(", ") if word]
    in_order = words[: words.index("*")] if "*" in words else words
    needed = {word for word in words if word != "*" and not word.endswith("=")}
    return name, ([w.rstrip("=") for w in in_order], {w.rstrip("=") for w in words} - {"*"}, needed)


def _serves(new, old):
    """Whether every call that fitted the old parameters fits the new."""
    if old is None or new is None:
        return old is None
    return new[0][: len(old[0])] == old[0] and new[1] >= old[1] and new[2] <= old[2]


def broken(promised, offered):
    now = dict(map(_parsed, offered))
    pairs = ((line, *_parsed(line)) for line in promised)
    return [line for line, name, old in pairs if name not in now or not _serves(now[name], old)]


def promised():
    return PROMISED.read_text("utf-8").splitlines()


if __name__ == "__main__":
    lines = surface()
    if lost := broken(promised(), lines):
        raise SystemExit("\n".join(["These were promised, and have gone or changed:", *lost]))
    PROMISED.write_text("\n".join(lines) + "\n", "utf-8", newline="\n")
