"""`torchfall bundle`: the game and all that it needs, for players who have nothing installed."""

from pathlib import Path

import click

from torchfall import VERSION
from torchfall_launcher.bundling.targets import PYTHONS, SYSTEMS, Target, this_python, this_system
from torchfall_launcher.cli import options

SYSTEM_HELP = "The players' system. [default: this one]"
PYTHON_HELP = "The Python that it holds. [default: this one's version]"


@click.command()
@click.option("--system", type=click.Choice(list(SYSTEMS)), default=this_system, help=SYSTEM_HELP)
@click.option("--python", type=click.Choice(PYTHONS), default=this_python, help=PYTHON_HELP)
@click.option(
    "--in", "parent", metavar="DIR", type=options.FOLDER, default=".", help=options.IN_HELP
)
@click.option("--with-mods", is_flag=True, help="Include your own mods that are on.")
@click.option("--with-plugins", is_flag=True, help="Include your installed plugins that are on.")
def bundle(system: str, python: str, parent: Path, with_mods: bool, with_plugins: bool) -> None:
    """Make a folder and a zip that play with nothing installed, and with no internet."""
    from torchfall_launcher.bundling import making, writing

    target, here = Target(SYSTEMS[system], python), Target(SYSTEMS[this_system()], python)
    order = making.Order(target, here, with_mods, with_plugins)
    place = parent / f"torchfall-{VERSION}-{system}-python{python}"
    making.make_bundle(order, place, click.echo)
    for made in (place, *writing.archives_of(place, target)):
        size = sum(path.stat().st_size for path in writing.every_file(made) or [made])
        click.echo(f"Made {made}, of {size / 1e6:.0f} MB.")
    if not target.is_windows:
        click.echo("Send players the .tar.xz, which is the smaller.")
    click.echo(f"It needs {target.system.title}. Its README.txt tells players how to start.")
