"""Writes the manual's tables: `python -m torchfall_levels.rules.manual docs/rules.md`."""

import re
import sys
from collections.abc import Iterable
from pathlib import Path

import msgspec
from msgspec import structs

from torchfall import api
from torchfall_levels.rules import actions, conditions, flow
from torchfall_levels.rules.steps import Step, snake_case
from torchfall_levels.rules.words import first_sentences


def _field(each: structs.FieldInfo) -> str:
    default = msgspec.json.encode(each.default).decode() if not each.required else ""
    return f"**`{each.encode_name}`**" if each.required else f"`{each.encode_name} = {default}`"


def _table(heading: str, steps: Iterable[type[Step]]) -> str:
    lines = [f"| {heading} | Fields | Meaning |", "|---|---|---|"]
    for step in steps:
        fields = ", ".join(_field(each) for each in structs.fields(step) if each.name != "opposite")
        lines.append(f"| `{snake_case(step)}` | {fields} | {first_sentences(step)} |")
    return "\n".join((*lines, ""))


def with_tables(page: str) -> str:
    tables = {"Condition": conditions.CONDITIONS, "Action": (*actions.ACTIONS, *flow.ACTIONS)}
    pattern = r"^\| (Condition|Action) \| Fields.*\n(\|.*\n)*"
    return re.sub(pattern, lambda found: _table(found[1], tables[found[1]]), page, flags=re.M)


if __name__ == "__main__":
    api.write_text(path := Path(sys.argv[1]), with_tables(api.read_text(path)))
