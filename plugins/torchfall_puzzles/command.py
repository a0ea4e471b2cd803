"""`torchfall puzzle`, and the tools of those who make stages."""

import sys
from pathlib import Path
from random import Random

import click
import msgspec

from torchfall.api import CommandContext, Mistake, read_text, write_text
from torchfall_puzzles import cases, generator, sets
from torchfall_puzzles.mode import MODE, Given
from torchfall_puzzles.rules import played, report
from torchfall_puzzles.solver import solve

FILE = click.Path(dir_okay=False, path_type=Path)


def _unwritten(path: Path | None) -> None:
    if path and path.exists():
        raise Mistake(f"{path} exists already, and is left as it is")


@click.group(invoke_without_command=True)
@click.option("-f", "file", type=FILE, metavar="STAGE", help="The stage to play.")
@click.option("-m", "moves", metavar="MOVES", help="Play these, and open no window.")
@click.option("-o", "out", type=FILE, metavar="OUT", help="Gets the outcome of the moves.")
@click.option("--record", type=FILE, metavar="CASE", help="Save the play as a test case.")
@click.pass_context
def puzzle(
    context: click.Context, file: Path | None, moves: str | None, out: Path | None,
    record: Path | None,
) -> None:  # fmt: skip
    """Play push-block puzzles, or one stage. Check, solve and generate stages."""
    game: CommandContext = context.obj
    if context.invoked_subcommand:
        return
    if file is None:
        if moves is not None or out or record:
            raise click.UsageError("name the stage with -f")
        game.play(MODE)
        return
    if out and moves is None:
        raise click.UsageError("-o needs -m, whose moves may be empty")
    if out and out.exists() and out.samefile(file):
        raise click.UsageError("-o names the stage itself, which would be lost")
    level, theme = sets.read_level(file)
    if moves is None:
        sets.check_size(file, level.stage)
    output = report(played(level.stage, moves or ""))
    _unwritten(record)
    if record:
        cases.write_case(record, level.stage, moves or "", output)
    if moves is None:
        given = Given(level, theme, str(record.absolute()) if record else "")
        game.play(MODE, options=msgspec.to_builtins(given))
    elif out:
        write_text(out, output)
    else:
        click.echo(output, nl=False)


def _judged(level: sets.Level, where: object) -> str:
    """Raises `Mistake` for one that is certain to be wrong."""
    if solution := level.entry.solution:
        if not played(level.stage, solution).clear:
            raise Mistake(f"{where}: its stored solution does not clear it")
        return f"{where}: its stored solution clears it in {len(solution)} moves"
    verdict = solve(level.stage)
    if verdict.solution == "":
        raise Mistake(f"{where}: it has no mushroom to gather")
    if verdict.solution:
        return f"{where}: solved by {verdict.solution}"
    if verdict.certain:
        raise Mistake(f"{where}: it cannot be solved")
    return f"{where}: well formed, but too large to search; store a solution in {sets.SET_FILE}"


def _set_in(folder: Path) -> list[tuple[sets.Level, Path]]:
    files = (
        each for each in folder.iterdir() if sets.is_of_a_set(each.name) and each.name[0] != "."
    )
    found = sets.read_set(folder.as_posix(), {each.as_posix(): read_text(each) for each in files})
    return [(level, folder / level.entry.file) for level in found.levels]


def _subjects(path: Path) -> list[tuple[sets.Level, Path]]:
    if not path.is_dir():
        return [(sets.read_level(path)[0], path)]
    if (path / "puzzles").is_dir():  # a whole mod, whose sets may lie at any depth
        every = (each for each in (path / "puzzles").rglob("*") if sets.is_of_a_set(each.name))
        shown = (each for each in every if "/." not in f"/{each.relative_to(path).as_posix()}")
        folders = sorted({each.parent for each in shown})
        return [each for folder in folders or [path / "puzzles"] for each in _set_in(folder)]
    return _set_in(path)


@puzzle.command()
@click.argument(
    "paths", metavar="PATH...", nargs=-1, required=True, type=click.Path(path_type=Path)
)
def check(paths: tuple[Path, ...]) -> None:
    """Validate and solve stages, or the folders of sets or mods, and replay recorded cases."""
    failures = []

    def fail(mistake: Mistake) -> None:
        failures.append(mistake)
        click.secho(str(mistake), fg="red", err=True)

    for path in (each.parent if each.name.lower() == sets.SET_FILE else each for each in paths):
        try:
            if path.suffix.lower() == ".toml":
                cases.check_case(path)
                click.echo(f"{path}: it plays as it was recorded")
                continue
            for level, where in _subjects(path):
                try:
                    click.echo(_judged(level, where))
                except Mistake as mistake:
                    fail(mistake)
        except Mistake as mistake:
            fail(mistake)
    sys.exit(bool(failures))


@puzzle.command()
@click.option("--seed", type=int, required=True, metavar="N", help="Decides the stage.")
@click.option("--rows", type=click.IntRange(3, 30), default=7, show_default=True)
@click.option("--columns", type=click.IntRange(3, 30), default=11, show_default=True)
@click.option("--difficulty", type=click.IntRange(1, 5), default=2, show_default=True)
@click.option(
    "--pieces", default=generator.USUAL_PIECES, show_default=True,
    help=f"Any of {generator.OPTIONAL_PIECES}",
)  # fmt: skip
@click.option("-o", "out", type=FILE, metavar="STAGE", help="[default: standard output]")
def generate(
    seed: int, rows: int, columns: int, difficulty: int, pieces: str, out: Path | None
) -> None:
    """Make a stage, and show the solution that proves it."""
    if not set(pieces) <= set(generator.OPTIONAL_PIECES):
        raise click.BadParameter(f"choose from {generator.OPTIONAL_PIECES}", param_hint="--pieces")
    _unwritten(out)
    stage, verdict = generator.generate(Random(seed), rows, columns, difficulty, pieces)
    if out:
        write_text(out, stage.text)
    else:
        click.echo(stage.text, nl=False)
    click.echo(f"Solved by {verdict.solution}", err=True)
    if (reached := generator.difficulty_of(stage, verdict)) < difficulty:
        click.echo(f"The search ended at difficulty {reached}. Try another seed or size.", err=True)
