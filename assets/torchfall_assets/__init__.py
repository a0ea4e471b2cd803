"""The sprite sheets, sounds and music of the built-in game, offered like any plugin's."""

from pathlib import Path

from torchfall.api import Manifest, hookimpl


@hookimpl
def torchfall_manifest() -> Manifest:
    return Manifest(namespace="base", assets=Path(__file__).parent)
