"""Gathers the game's own texts. `python -m torchfall_launcher.locale.template` writes them out."""

import sys
from pathlib import Path

import polib

from torchfall.content.plugins import load_content
from torchfall.content.registry import Registry
from torchfall.tools import extraction
from torchfall_launcher.editor.form_texts import form_texts
from torchfall_launcher.user.languages import NAMES, TEMPLATE

NAMESPACES = "base", "levels", "puzzles"
"""Of the plugins that come with the game."""


def game_template(registry: Registry) -> polib.POFile:
    packs = [pack for pack in registry.packs if pack.namespace in NAMESPACES]
    packages = "torchfall_launcher", "torchfall", *(pack.package for pack in packs)
    files = (Path(str(sys.modules[package].__file__)) for package in packages)
    texts = [text for file in files for text in extraction.in_python(file)]
    texts += (text for each in NAMESPACES for text in extraction.in_definitions(registry, each))
    for pack in packs:
        texts += (extraction.Text(t, "", pack.name) for each in pack.settings for t in each.texts)
    texts += form_texts(registry)
    return extraction.template_of("torchfall", texts)


if __name__ == "__main__":
    extraction.write_catalogs(game_template(load_content()), TEMPLATE, NAMES.keys() - {"en"})
