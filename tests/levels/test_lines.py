"""A mistake in a room, a level set or a puzzle is named with the line that has `# here`."""

import re

import pytest

from support.mods import write
from support.programs import torchfall
from torchfall.content.assembly import assemble
from torchfall.content.data import formats_of
from torchfall.errors import ScriptError
from torchfall.lua.sources import read_source

ROW = ".......\n"
GRID = f'grid = """\n{ROW * 7}"""\n'
ROOM, SET, PUZZLES = "rooms/a.toml", "levels/a.toml", "puzzles/p/set.toml"
LEVEL = '[[levels]]\nroom = "a"\n'
WAVE = '[[levels.waves]]\nspawns = [{ thing = "base:bat" }]\n'
BAT = '[[spawners]]\nthing = "base:bat"\n'
MISTAKES = {
    "a spawner like an earlier half": (
        ROOM,
        f"{GRID}{BAT}at = [1, 1]\n[[spawners]] # here\nthing = 'a'",
    ),
    "a path that is defined later": (ROOM, f"{GRID}{BAT}path = 'b' # here\n[paths]\na = [[1, 1]]"),
    "a point in a long list": (ROOM, f"{GRID}paths.a = [\n[1, 1], # [\n[1, 99], # here\n]"),
    "an inline thing": (
        ROOM,
        f"{GRID}things = [\n{{ thing = ']', at = [1, 1] }},\n{{ thing = 'a', At = 5 }}, # here\n]",
    ),
    "a legend's entry": (ROOM, f"{GRID}[legend]\nb = {{}}\nB = {{ tile = 3 }} # here"),
    "an id that is also a name": (
        ROOM,
        f"# thing = 'imp'\nname = 'imp'\n{GRID}[[things]]\nat = [1, 1]\nthing = 'imp' # here",
    ),
    "a grid that is too small": (ROOM, "name = 'a'\ngrid = '... ...' # here\nweight = 1"),
    "a long set": (SET, f"{LEVEL}{WAVE * 400}[[levels.waves]]\ndelay = -1 # here\nspawns = []"),
    "a level without a room": (SET, f"{LEVEL}[[levels]] # here\nname = 'b'\n{LEVEL}"),
    "a misspelt field of a spawn": (
        SET,
        f"{LEVEL}[[levels.waves]]\nspawns = [\n{{ thing = 'a' }},\n{{ cuont = 1 }}, # here\n]",
    ),
    "a spawn's path": (
        SET,
        f"{LEVEL}{WAVE}[[levels.waves]]\nspawns = [\n{{ thing = 'base:bat',path='a' }} # here\n]",
    ),
    "a win by time": (SET, f"{LEVEL}{LEVEL}win = 'time' # here\nlives = 3"),
    "a stage that is listed twice": (
        PUZZLES,
        "[[levels]]\nfile = 'a.txt'\n[[levels]]\nfile = 'A.txt' # here",
    ),
    "a long file of definitions": (
        "content/a.toml",
        "".join(f"[props.p{n}]\nsprite = ''\n" for n in range(300)) + "health = -1 # here",
    ),
}


@pytest.fixture
def blamed(registry, tmp_path):
    def where(path, text):
        files = {ROOM: GRID, "puzzles/p/a.txt": "L+", path: text}
        source = read_source(write(tmp_path / "m", files), formats_of(registry.packs))
        with pytest.raises(ScriptError) as caught:
            if source.error:
                raise source.error
            assemble([*registry.packs, source.data])
        return caught.value.where

    return where


@pytest.mark.parametrize("name", MISTAKES)
def test_the_line_that_is_named_is_the_one_to_mend(blamed, name):
    path, text = MISTAKES[name]
    assert blamed(path, text) == f"{path}:{text[: text.index('# here')].count(chr(10)) + 1}"


@pytest.mark.parametrize("wrong", ["........", "......", "... ...", "...Q...", "@.....@"])
@pytest.mark.parametrize("number", [0, 3, 6])
def test_the_odd_row_of_a_grid_is_named(blamed, wrong, number):
    rows = [r".\\....." + "\n"] * 7
    rows[number] = f"{wrong}\n"
    head = f"description = '''\ngrid = {wrong}\n'''\nlegend.'\\' = {{}}\n"
    assert blamed(ROOM, f'{head}grid = """\n{"".join(rows)}"""') == f"{ROOM}:{6 + number}"


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("3 4\nTTTTT\nTL+T\nTTTT", 2),
        ("TTT\nTL+T\nTTTT", 1),
        ("2 2\nL+.\n..", 2),
        ("4 2\nL+.\n...\n...\n..", 5),
    ],
)
def test_the_odd_row_of_a_stage_is_named(blamed, text, line):
    assert blamed("puzzles/p/a.txt", text) == f"puzzles/p/a.txt:{line}"


def test_check_names_the_line_in_a_recorded_case_and_misses_no_stage_of_a_mod(tmp_path):
    files = {
        "case.toml": "moves = ''\noutput = ''\nstage = '''\nL..\n..Z\n'''",
        "m/puzzles/loose.txt": "L+",
        "m/puzzles/p/deep/licence-to-kill.txt": "LT+",
        "m/puzzles/p/deep/README.txt": "Look: no stage.",
    }
    write(tmp_path, files)
    done = torchfall("puzzle", "check", tmp_path / "case.toml", tmp_path / "m")
    assert re.search(r"case.toml, line 5, column 3: unknown character", done.stderr)
    assert "loose.txt: solved" in done.stdout and "kill.txt: it cannot be solved" in done.stderr


def test_a_stage_that_no_vault_can_hold_is_named(load):
    files = {"puzzles/p/set.toml": "dungeon = true", "puzzles/p/wide.txt": "L+" + "." * 12}
    (warning,) = load(files).warnings
    assert warning.startswith("puzzles/p/wide.txt: a vault takes up to")
