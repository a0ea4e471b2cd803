"""The commands that extract the texts of a mod or a plugin, for translators."""

from pathlib import Path

import click

from torchfall.errors import Mistake, unknown
from torchfall_launcher.cli import options

_languages = click.option(
    "--language", "languages", metavar="CODE", multiple=True, help="Begin a catalog for it too."
)


def _codes(written: tuple[str, ...]) -> list[str]:
    from torchfall.content.catalogs import language_code

    for each in (each for each in written if not language_code(each)):
        raise Mistake(f"{each[:40]!r} is no language's code, such as de or pt_BR")
    return list(map(language_code, written))


@click.command("texts")
@click.argument("name", metavar="MOD")
@_languages
@options.mods
def mod_texts(name: str, languages: tuple[str, ...], mods_folder: str) -> None:
    """Write locale/MOD.pot, and bring the mod's translations up to date with it."""
    from torchfall.lua.sources import files_of_mod
    from torchfall.tools import extraction
    from torchfall.tools.selected_mods import SelectedMods

    selected = SelectedMods([name], mods_folder)
    (source,) = selected.sources
    if not source.path.is_dir():
        raise Mistake(f"only a mod that is a folder can have translations; {name} is a file")
    template = extraction.mod_template(selected)
    path = source.path / files_of_mod(source.path, [])[0] / "locale" / f"{source.name}.pot"
    for written in extraction.write_catalogs(template, path, _codes(languages)):
        click.echo(f"Wrote {written}, with {len(template)} texts")


@click.command("texts")
@click.argument("name", metavar="PLUGIN")
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@_languages
def plugin_texts(name: str, folder: Path, languages: tuple[str, ...]) -> None:
    """Write an installed plugin's template into FOLDER, the `locale` among its assets."""
    import sys

    from torchfall.content.plugins import load_content
    from torchfall.tools import extraction

    registry = load_content()
    packs = {pack.name: pack for pack in registry.packs}
    if (pack := packs.get(name)) is None:
        raise unknown("loaded plugin", name, packs)
    texts = [extraction.Text(each.description, "", each.name) for each in pack.settings]
    texts += extraction.in_definitions(registry, pack.namespace)
    texts += extraction.in_python(Path(str(sys.modules[pack.package].__file__)))
    template = extraction.template_of(name, texts)
    for written in extraction.write_catalogs(template, folder / f"{name}.pot", _codes(languages)):
        click.echo(f"Wrote {written}, with {len(template)} texts")
