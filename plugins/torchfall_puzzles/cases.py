"""A test case: a stage, moves, and what `torchfall puzzle -o` writes after them."""

from pathlib import Path
from typing import Literal

import tomlkit
from msgspec import Struct
from msgspec.structs import replace

from torchfall.api import Mistake, parse_toml, read_text, toml_line, write_text
from torchfall_puzzles.rules import played, report
from torchfall_puzzles.stages import BEE_LAG, BEES, BeeLag, Bees, Stage, parse_stage


class _Case(Struct, kw_only=True):
    version: Literal[1] = 1
    stage: str
    moves: str
    output: str
    bees: Bees = BEES
    bee_lag: BeeLag = BEE_LAG


def write_case(path: Path, stage: Stage, moves: str, output: str) -> None:
    grids = {
        name: tomlkit.string(f"\n{text}", literal=True, multiline=True)
        for name, text in (("stage", stage.text), ("output", output))
    }
    head = {"version": 1, "moves": moves, "bees": stage.bees, "bee_lag": stage.bee_lag}
    write_text(path, tomlkit.dumps(head | grids))


def check_case(path: Path) -> None:
    case = parse_toml(path, text := read_text(path), _Case)
    line = toml_line(text, ["stage"])
    above = line - (not text.split("\n")[line - 1].endswith(('"""', "'''")))
    stage = parse_stage(path, "\n" * above + case.stage)
    stage = replace(stage, bees=case.bees, bee_lag=case.bee_lag)
    output = report(played(stage, case.moves))
    if output.split() != case.output.split():
        raise Mistake(f"{path}: the moves now give {' / '.join(output.splitlines())}")
