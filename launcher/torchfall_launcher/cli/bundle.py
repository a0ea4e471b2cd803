"""`torchfall bundle`: the game and all that it needs, for a party with no internet."""

import importlib.metadata
import tempfile
from pathlib import Path

import click

from torchfall import VERSION
from torchfall_launcher.bundling.targets import PYTHONS, SYSTEMS, Target, this_python, this_system
from torchfall_launcher.cli import options

SYSTEM_HELP = "The players' system. [default: this one]"
PYTHON_HELP = "The Python that they have. [default: this one]"


@click.command()
@click.option("--system", type=click.Choice(list(SYSTEMS)), default=this_system, help=SYSTEM_HELP)
@click.option("--python", type=click.Choice(PYTHONS), default=this_python, help=PYTHON_HELP)
@click.option(
    "--in", "parent", metavar="DIR", type=options.FOLDER, default=".", help=options.IN_HELP
)
def bundle(system: str, python: str, parent: Path) -> None:
    """Make a folder that installs and starts the game with no internet."""
    from torchfall_launcher.bundling import game, wheels, writing

    target = Target(SYSTEMS[system], python)
    place = parent / f"torchfall-{VERSION}-{system}-python{python}"
    with writing.new_folder(place) as folder, tempfile.TemporaryDirectory() as temporary:
        click.echo("Packing the game")
        scratch = Path(temporary)
        if root := game.checkout():
            own, pins = wheels.build_wheel(root, scratch), game.tested_versions(root)
        else:
            installed = importlib.metadata.distribution("torchfall")
            own, pins = game.repacked_wheel(installed, scratch), None
        click.echo("Fetching what it needs")
        paths = wheels.download_wheels(own, pins, target, scratch / "wheels")
        writing.pack(folder, paths, target)
        megabytes = sum(path.stat().st_size for path in paths) / 1e6
    click.echo(f"Made {place}, with {len(paths)} wheels in {megabytes:.0f} MB")
    click.echo(f"It needs Python {python} and {target.system.title}.")
    click.echo(f"Players start {writing.STARTERS[target.system.family]}.")
