"""How the editor opens stages, and the files that order them."""

import functools
import posixpath
from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any

import msgspec

from torchfall import api
from torchfall.api import BORDER, Cell, Sketch, tr
from torchfall_puzzles import generator, looks, sets, stages
from torchfall_puzzles.mode import MODE, Given
from torchfall_puzzles.rules import played
from torchfall_puzzles.solver import solve

BLANK = "\n".join(("7 11", *["." * 11] * 3, "..L.....+..", *["." * 11] * 3, ""))
QUICK_WORK = 100_000
"""As much searching as is not felt after each stroke."""
DIFFICULTIES = {tr("An easy puzzle"): 1, tr("A fair puzzle"): 2, tr("A hard puzzle"): 3}
Trial = tuple[str, dict[str, Any]]


class _OfASet(api.Document):
    @functools.cached_property
    def set(self) -> sets.PuzzleSet:
        folder = posixpath.dirname(self.path)
        beside = (path for path in self.files if posixpath.dirname(path) == folder)
        return sets.read_set(folder, {path: self.files[path] for path in beside})

    def trial_of(self, level: sets.Level) -> Trial:
        return MODE, msgspec.to_builtins(Given(level, self.set.theme, ""))


class Stage(_OfASet):
    title, patterns, home = tr("Puzzle stage"), ("puzzles/*.txt",), "puzzles/{mod}/{name}.txt"

    @property
    def _level(self) -> sets.Level:
        for level in self.set.levels:
            if sets.is_same_file(level.entry.file, posixpath.basename(self.path)):
                return level
        raise api.Mistake(f"{self.path} is no stage")

    def _characters(self, stage: stages.Stage) -> dict[Cell, str]:
        return {
            (column, row): character
            for row, line in enumerate(reversed(stage.rows), BORDER)
            for column, character in enumerate(line, BORDER)
        }

    def _drawn(self, stage: stages.Stage) -> Sketch:
        sketch, theme = Sketch(stage.width, stage.height, {}), self.set.theme
        for cell, character in self._characters(stage).items():
            sketch.tiles[cell] = looks.tile_of(character, theme)
            if character in stages.PIECES:
                sketch.things.append(api.Placement(looks.prop_of(character, theme), *cell))
            elif character == stages.PLAYER:
                sketch.marks["start"] = cell
        return sketch

    def blank(self, name: str) -> str:
        return BLANK

    def sketch(self) -> Sketch:
        return self._drawn(self._level.stage)

    def palette(self) -> api.Palette:
        theme = self.set.theme
        return api.Palette(
            tiles=tuple(looks.tile_of(each, theme) for each in stages.GROUNDS),
            things=tuple(looks.prop_of(each, theme) for each in stages.PIECES),
            marks=("start",), sides=(1, sets.LARGEST_SIDE), floor_plan=f"puzzles:{theme}",
        )  # fmt: skip

    def written(self, sketch: Sketch) -> str:
        """A cell holds one character, so what has just been put there wins. The player stays."""
        old, palette, stage = self.sketch(), self.palette(), self._level.stage
        known = (*palette.tiles, *palette.things)
        letters = dict(zip(known, stages.GROUNDS + stages.PIECES, strict=True))
        grid = {cell: letters[tile] for cell, tile in sketch.tiles.items()}
        before = set(old.things)
        for placed in sketch.things:
            if placed not in before or grid[placed.cell] == stages.EMPTY:
                grid[placed.cell] = letters[placed.thing]
        starts = sketch.marks.get("start"), old.marks["start"], (BORDER, BORDER)
        grid[next(cell for cell in starts if cell and cell in grid)] = stages.PLAYER
        rows = tuple(
            "".join(grid[BORDER + x, BORDER + y] for x in range(sketch.width))
            for y in reversed(range(sketch.height))
        )
        text = stages.Stage(rows).text if stage.header else "\n".join((*rows, ""))
        return self.files[self.path] if rows == stage.rows else text

    def generators(self) -> Mapping[str, Callable[[Random], Sketch]]:
        def generate(difficulty: int, random: Random) -> Sketch:
            return self._drawn(generator.generate(random, 7, 11, difficulty)[0])

        return {name: functools.partial(generate, each) for name, each in DIFFICULTIES.items()}

    def problems(self) -> list[api.Problem]:
        stage, solution = self._level.stage, self._level.entry.solution
        verdict, found = solve(stage, QUICK_WORK), []
        if verdict.solution == "":
            found.append(api.Problem(tr("It has no mushroom to gather.")))
        elif verdict.certain and verdict.solution is None:
            goals = (cell for cell, c in self._characters(stage).items() if c == stages.MUSHROOM)
            found.append(api.Problem(tr("It cannot be solved."), tuple(goals)))
        if solution and not played(stage, solution).clear:
            found.append(
                api.Problem(tr("The solution in {file} does not clear it.", file=sets.SET_FILE))
            )
        return found

    def trial(self, keys: Sequence[str | int]) -> Trial:
        return self.trial_of(self._level)


class Set(_OfASet):
    title, patterns, home = tr("Puzzle set"), ("puzzles/*set.toml",), "puzzles/{mod}/set.toml"
    table = sets.SetFile

    def blank(self, name: str) -> str:
        text = api.edit_toml("version = 1\n", ["title"], name)
        for number, level in enumerate(self.set.levels):
            text = api.edit_toml(text, ["levels", number, "file"], level.entry.file)
        return text

    def choices(self, keys: Sequence[str | int]) -> list[str]:
        """Those that are not yet listed come first."""
        return [level.entry.file for level in reversed(self.set.levels) if keys[-1] == "file"]

    def trial(self, keys: Sequence[str | int]) -> Trial:
        return self.trial_of(self.set.levels[int(keys[1]) if len(keys) > 1 else 0])
