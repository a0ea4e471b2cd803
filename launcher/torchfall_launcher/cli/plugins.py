"""`torchfall plugin`. It works on the environment that the game itself runs in."""

import contextlib
import importlib.util
import subprocess
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from torchfall import bundled
from torchfall.errors import Mistake, unknown
from torchfall.text import field_name, plain
from torchfall_launcher.cli import options
from torchfall_launcher.cli.loading import loaded_content
from torchfall_launcher.cli.output import print_json, print_table

if TYPE_CHECKING:
    from importlib.metadata import Distribution

    from torchfall.content.reports import Setting

ANY_FOLDER = click.Path(file_okay=False, path_type=Path)
PASSED_ON = {"ignore_unknown_options": True}


@click.group()
def plugin() -> None:
    """Make, install and manage Python plugins. `torchfall plugins` lists them."""


def _python(*arguments: str) -> int:
    return subprocess.call([sys.executable, "-P", "-m", *arguments])


def _pip(*arguments: str) -> None:
    if _python("pip", "--disable-pip-version-check", *arguments):
        raise Mistake("pip has failed, and says why above")


def _is_bundled(package: "Distribution") -> bool:
    bundle = bundled.bundle_folder()
    return bundle is not None and Path(str(package.locate_file(""))).is_relative_to(bundle)


def _installed(name: str) -> str:
    from torchfall.content.plugins import entry_points

    names = {each.lower(): each for each in entry_points()}
    if name.lower() not in names:
        raise unknown("plugin", name, names)
    return names[name.lower()]


@plugin.command()
@click.argument("name")
@click.option("--in", "parent", metavar="DIR", type=ANY_FOLDER, default=".", help=options.IN_HELP)
def new(name: str, parent: Path) -> None:
    """Make a package with an enemy, a weapon, a class, a room, a sprite and tests."""
    from torchfall.tools.plugin_scaffold import make_plugin

    made = make_plugin(name, parent)
    path = f'"{made}"' if " " in str(made) else made
    click.echo(f"Made {made}\nTest it:    torchfall plugin test {path}")
    click.echo(f"Install it: torchfall plugin install -e {path}")
    click.echo("Try it:     torchfall play --sandbox --class wanderer\nIn chat:    /spawn creature")


@plugin.command(context_settings=PASSED_ON)
@click.option("-e", "--editable", is_flag=True, help="Edits count from the game's next start.")
@click.argument("what")
@click.argument("more", metavar="[PIP OPTIONS]", nargs=-1, type=click.UNPROCESSED)
def install(what: str, editable: bool, more: tuple[str, ...]) -> None:
    """Install a folder, a wheel, or a package by its name. A plugin can do all that you can."""
    local = Path(what).exists()  # or pip would look for a folder's bare name in a registry
    what = str(Path(what).absolute()) if local else what
    _pip("install", *bundled.pip_options(), *["--editable"] * editable, what, *more)
    _python("torchfall_launcher", "plugins")


@plugin.command()
@click.argument("name")
def uninstall(name: str) -> None:
    """Remove the package that a plugin comes from."""
    from torchfall.content.plugins import entry_points, is_built_in

    point = entry_points()[name := _installed(name)]
    if is_built_in(point) or point.dist is None or _is_bundled(point.dist):
        raise Mistake(f"{name} is part of the game; try `torchfall plugin disable {name}`")
    _pip("uninstall", "--yes", point.dist.name)


def _switch(names: tuple[str, ...], *, on: bool) -> None:
    from torchfall.content.plugin_choices import switch

    for name in (names := tuple(map(_installed, names))):
        switch(name, on=on)
    with loaded_content() as registry:
        states = [f"{each.name}: {each.status}" for each in registry.plugins if each.name in names]
    click.echo("\n".join(states))


@plugin.command()
@click.argument("names", metavar="NAME...", nargs=-1, required=True)
def enable(names: tuple[str, ...]) -> None:
    """Switch plugins on, from the next game on."""
    _switch(names, on=True)


@plugin.command()
@click.argument("names", metavar="NAME...", nargs=-1, required=True)
def disable(names: tuple[str, ...]) -> None:
    """Switch plugins off, built-in ones too."""
    _switch(names, on=False)


def _settings() -> dict[str, list["Setting"]]:
    from torchfall.content.plugins import settings_of_plugins

    with contextlib.redirect_stdout(sys.stderr):  # a plugin may print as it is imported
        return settings_of_plugins()


@plugin.command("settings")
@options.as_json
def list_settings(as_json: bool) -> None:
    """List the settings of the plugins that are on."""
    from torchfall.content.settings import allowed_values

    if as_json:
        print_json(_settings())
        return
    rows = (
        (name, each.name, str(each.value), allowed_values(each), each.description)
        for name, settings in _settings().items()
        for each in settings
    )
    print_table("Settings", ("Plugin", "Setting", "Value", "May be", ""), rows)


@plugin.command("set", context_settings=PASSED_ON)
@click.argument("name")
@click.argument("setting")
@click.argument("value")
def set_setting(name: str, setting: str, value: str) -> None:
    """Change one of a plugin's settings, from the next game on."""
    from torchfall.content.plugin_choices import store_setting
    from torchfall.content.settings import typed_value

    name = _installed(name)
    if not (declared := {field_name(each.name): each for each in _settings().get(name, ())}):
        raise Mistake(f"{name} has no settings, or is not loaded; see `torchfall plugins`")
    if (found := declared.get(field_name(setting))) is None:
        raise unknown("setting", setting, declared)
    store_setting(name, found.name, typed_value(found, value))
    click.echo(plain(f"{name}: {found.name} = {value}"))


@plugin.command(context_settings=PASSED_ON)
@click.argument("arguments", metavar="[FOLDER] [PYTEST OPTIONS]", nargs=-1, type=click.UNPROCESSED)
def test(arguments: tuple[str, ...]) -> None:
    """Run a plugin's tests with pytest, whether or not it is installed."""
    if not importlib.util.find_spec("pytest"):
        raise Mistake(
            "this needs pytest, which comes with the extra torchfall[testing];"
            " add it with `torchfall plugin install pytest`"
        )
    # A bundle's Python imports the game as it starts, of which pytest would warn.
    sys.exit(_python("pytest", "-W", "ignore:Module already imported", *arguments))
