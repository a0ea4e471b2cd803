import re
import tomllib
from pathlib import Path
from random import Random

import pytest

from torchfall.api import edit_toml
from torchfall.toml_editing import swapped, value_at

SIEGE = Path(__file__).parents[2] / "mods" / "siege"
AWKWARD = """# opening
version = 1  # trailing
"a=b" = 'c # no comment'
top.dotted = 1
list = [
  1,  # first
  2,  # second
]

# about one
[[levels]]
room = "one"  # its room
[[levels.waves]]
spawns = [
  { thing = "a" },  # slow
  { thing = "b", count = 2 },
]

# about two
[[levels]]
room = "two"

[props.x]
Sprite = "x"
components.light = { radius = 3 }  # dim
[props.x.components.sensor]  # eyes
range = 4
# the end"""
TEXTS = [AWKWARD, "", *(path.read_text() for path in sorted(SIEGE.glob("[clr]*/*.toml")))]
VALUES = [
    1, 2.5, True, 'say "é" \\ # it', "a\\\n\"\"\"b\n", [1, 2], ["x"], {"k": 1},
    {"k": {"l": [[1, 2]]}}, [{"k": 1}], [{"spawns": [{"thing": "t"}]}], list(range(60)),
]  # fmt: skip


def places(values, keys=()):
    yield keys, values
    if isinstance(values, dict | list):
        for key, part in values.items() if isinstance(values, dict) else enumerate(values):
            yield from places(part, (*keys, key))


def pruned(values):
    """TOML has no way to keep an implied table or list once it is empty."""
    if isinstance(values, dict):
        return {k: v for k, part in values.items() if (v := pruned(part)) not in ({}, [])}
    return [pruned(part) for part in values] if isinstance(values, list) else values


@pytest.mark.parametrize("seed", range(2 * len(TEXTS)))
def test_any_edit_gives_the_values_meant_and_loses_no_comment(seed):
    random, text = Random(seed), TEXTS[seed % len(TEXTS)]
    kept = re.findall(r"# (?!no comment).*", text)
    for step in range(25):
        values, before = tomllib.loads(text), text
        keys, holder = random.choice([p for p in places(values) if isinstance(p[1], dict | list)])
        deed = random.choice(("set", "add", "add", "remove", "swap")) if holder else "add"
        if isinstance(holder, dict):
            key = f"new {step}" if deed == "add" else random.choice(list(holder))
            value = None if deed == "remove" else random.choice(VALUES)
            text = edit_toml(text, (*keys, key), value)
            holder.pop(key) if value is None else holder.update({key: value})
        elif deed == "swap" and len(holder) > 1:
            at = random.randrange(len(holder) - 1)
            text, holder[at : at + 2] = swapped(text, keys, at), (holder[at + 1], holder[at])
        else:
            at = len(holder) if deed == "add" else random.randrange(len(holder))
            value = {"n": step} if holder and isinstance(holder[0], dict) else step
            text = edit_toml(text, (*keys, at), None if deed == "remove" else value)
            holder[at : at + 1] = [] if deed == "remove" else [value]
        assert pruned(tomllib.loads(text)) == pruned(values), (before, keys, deed)
        assert all(comment in text for comment in kept), (before, keys, deed)


def test_an_edit_touches_only_its_own_line():
    edited = edit_toml(AWKWARD, ("levels", 0, "waves", 0, "spawns", 0, "count"), 3)
    assert edited == AWKWARD.replace('"a" }', '"a", count = 3 }') + "\n"
    assert edit_toml(AWKWARD, ("version",), 2) == AWKWARD.replace("= 1  #", "= 2  #") + "\n"
    assert edit_toml(AWKWARD, ("version",), 1) == AWKWARD


def test_a_table_moves_with_the_comment_above_it():
    moved = swapped(AWKWARD, ("levels",), 0)
    assert '# about two\n[[levels]]\nroom = "two"\n\n# about one\n[[levels]]\nroom = "one"' in moved


def test_what_is_missing_on_the_way_is_made():
    text = edit_toml("", ("levels", 0, "waves", 0, "spawns", 0, "thing"), "imp")
    assert text == '[[levels]]\n\n[[levels.waves]]\nspawns = [\n  { thing = "imp" },\n]\n'
    text = edit_toml("version = 1\n", ("props", "gun"), {"sprite": "gun"})
    text = edit_toml(text, ("props", "gun", "components", "sensor"), {})
    assert text == 'version = 1\n\n[props.gun]\nsprite = "gun"\ncomponents.sensor = {}\n'
    assert value_at(tomllib.loads(text), ("props", "gun", "sprite", 9, "x")) is None
