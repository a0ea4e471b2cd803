"""Writes the manual's generated pages: `python -m torchfall.tools.reference DOCS`."""

import inspect
import re
import sys
from pathlib import Path

from torchfall.api import ui
from torchfall.content.plugins import HOOKS, load_content
from torchfall.content.registry import KINDS, Registry
from torchfall.folders import write_output
from torchfall.lua.api_members import REQUIRED, Member, Parameter, help_of, members_of
from torchfall.text import snake_case
from torchfall.tools.catalogue import catalogue
from torchfall.tools.markdown import table
from torchfall.tools.outline import Outline, bounds, literal, prose, table_name
from torchfall.tools.python_reference import python_reference
from torchfall.tools.stubs import stubs

HANDLES = (
    *("Entity", "Player", "Holding", "Room", "Layout", "Door", "Problem", "Timer", "Bench"),
    *("Shot", "Window", "Prompt", "Menu", "MenuOption", "Card", "CardLine"),
)
OPENING = """# Lua reference

Generated from the API's declarations. [Making mods](modding.md) explains how the parts fit.

- Arguments come in order, and any of the rest by name in a last table. `?` marks what may be left
  out. Those shown in braces go only by name.
- An id without a namespace is one of your own mod's. [The catalogue](catalogue.md) has the game's.
- A tile's place or a point, as one value, is a list of two: `{ x, y }`.
- A definition that the game hands you, such as a `Thing`, a `Gear` or a `Mode`, has its `id` and
  the fields under [Tables](#tables), but for its functions. So do a `RoomPlan` and an `Objective`.
- The kinds are {kinds}.
- An order sleeps until it has ended, and gives `true` if it reached its aim.
"""


def _kind(spelt: str) -> str:
    return f"`{spelt}`"


def _parameter(each: Parameter) -> str:
    if each.default is REQUIRED:
        return each.name
    return f"{each.name} = {literal(each.default)}" if literal(each.default) else f"{each.name}?"


def _field(field: Parameter, kind: str) -> tuple[str, ...]:
    default = "required" if field.default is REQUIRED else literal(field.default)
    meaning = f"{prose(help_of(field.hint))} {bounds(field.hint)}".strip()
    return f"`{field.name}`", _kind(kind), default, meaning


def _members(outline: Outline, members: list[Member], prefix: str = "") -> list[str]:
    rows = []
    for member in members:
        if member.parameters is None:
            text = prose(member.help) + " Can be set." * (member.settable and member.name != "data")
            rows.append((f"`{prefix}{member.name}`", _kind(outline.spelt(member.hint)), text))
            continue
        listed = [p for p, _ in outline.parameters(member)]
        shown = [_parameter(each) for each in listed if not each.named]
        named = [_parameter(each) for each in listed if each.named]
        shown += ["{ " + ", ".join(named) + " }"] * bool(named)
        results = ", ".join(map(_kind, outline.results(member)))
        rows.append(
            (f"`{prefix or ':'}{member.name}({', '.join(shown)})`", results, prose(member.help))
        )
    return table(("Name", "Gives", "Meaning"), rows)


def reference(registry: Registry) -> str:
    outline = Outline(registry)
    classes = {each.name: each for each in outline.classes()}
    lines = [
        OPENING.replace("{kinds}", ", ".join(f"`{kind}`" for kind in KINDS)),
        "## game",
        *_members(outline, outline.game, "game."),
    ]
    for each in (classes[name] for name in HANDLES):
        also = f" It has all that an {each.parent} has." * bool(each.parent)
        lines += [f"## {each.name}", "", each.help + also, *_members(outline, each.members)]
    for name, functions in outline.plugins.items():
        lines += [f'## game.plugin("{name}")', *_members(outline, functions, ".")]
    rows: list[tuple[str, ...]] = []
    for name, event in outline.events.items():
        fields = [f"**{m.name}**" if m.settable else m.name for m in members_of(event).values()]
        rows.append((f"`{name}`", ", ".join(fields), prose(event.__doc__)))
    lines += ["## Events", "", "A handler may set the fields in bold."]
    lines += [*table(("Name", "Fields", "Meaning"), rows), "## Tables", ""]
    lines += [
        "Definitions, components, and the other tables that a mod writes. A definition that",
        "`game.find` gives has the same fields, and its functions can be",
        "[passed on, called and wrapped](modding.md#reusing-the-games-parts).",
        "",
    ]
    for struct in outline.written:
        name = snake_case(struct.__name__)
        use = f" `game.{name}(id, fields)`, of the kind `{getattr(struct, 'kind', '')}`." * (
            struct in KINDS.values()
        )
        use += f" `game.ui.{name}(fields)`." * issubclass(struct, ui.Widget)
        use += f" The component `{name}`." * (name in outline.components)
        rows = [_field(*each) for each in outline.fields(struct)]
        lines += [f"### {table_name(struct)}", "", prose(struct.__doc__) + use]
        lines += table(("Field", "Type", "Default", "Meaning"), rows)
    return "\n".join(lines)


def hooks() -> str:
    lines = [
        "# Hook reference\n",
        "Generated from the API's declarations. [Writing a plugin](plugins.md) shows them at work.",
        "Mark each with `@hookimpl`. The fields of each kind are in the",
        "[Python reference](python-reference.md#definitions).\n",
    ]
    for name, hook in HOOKS.items():
        signature = re.sub(r"(\w+\.)+", "", str(inspect.signature(hook)))
        lines += [f"## {name}\n", f"`def {name}{signature}`\n", f"{inspect.getdoc(hook)}\n"]
    return "\n".join(lines)


def pages(registry: Registry) -> dict[str, str]:
    return {
        "lua-reference.md": reference(registry),
        "python-reference.md": python_reference(),
        "catalogue.md": catalogue(registry),
        "hooks.md": hooks(),
        "torchfall.lua": stubs(registry),
    }


if __name__ == "__main__":
    for file, text in pages(load_content()).items():
        write_output(Path(sys.argv[1], file), text.encode())
