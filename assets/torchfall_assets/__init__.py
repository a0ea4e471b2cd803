"""The sprite sheets, sounds, music and HUD of the built-in game, offered like any plugin's."""

from pathlib import Path

from torchfall.api import HudWidget, Manifest, hookimpl
from torchfall_assets.hud import WIDGETS


@hookimpl
def torchfall_manifest() -> Manifest:
    return Manifest(namespace="base", assets=Path(__file__).parent)


@hookimpl
def torchfall_hud_widgets() -> tuple[HudWidget, ...]:
    return WIDGETS
