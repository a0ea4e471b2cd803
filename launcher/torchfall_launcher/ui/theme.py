"""The colours, pictures and sounds of the interface, which come with the launcher itself."""

from importlib.resources import files
from pathlib import Path

from torchfall.content.assets import read_built_in_sprite
from torchfall.protocol.controls import BURST
from torchfall.render.atlas import Atlas, Sprite
from torchfall.render.cue_effects import Feedback

INK, NIGHT, SLATE = "#0d0b16", "#1a1829", "#353656"
DIM, PALE, BRIGHT = "#8790ad", "#b4bdd0", "#f2ead4"
GOLD, RED, GREEN, BLUE = "#ffc73d", "#ff6155", "#a5d95f", "#6fdcf2"
ORANGE, PURPLE = "#f58c28", "#c88cf0"
HEALTH, SLIDER = "#cc2f42", "#3595dc"
NAMED = {
    "bright": BRIGHT,
    "pale": PALE,
    "dim": DIM,
    "dark": INK,
    "gold": GOLD,
    "red": RED,
    "green": GREEN,
    "blue": BLUE,
    "orange": ORANGE,
    "purple": PURPLE,
}
"""As widgets name them."""

FEEDBACK = Feedback(
    spark="base:spark",
    shot_end="base:pop",
    dust="base:dust",
    healing="base:healing",
    alert="base:alert",
    ping="base:ui_ping",
    arc="base:lightning",
    blast="base:trait_blast",
    pull="base:trait_pull",
    hit_sound="base:hit",
    weak_sound="base:hit_weak",
    resisted_sound="base:hit_resisted",
    hurt_sound="base:hurt",
    heal_sound="base:heal",
    burst_sound=f"base:{BURST}",
    alert_sound="base:telegraph",
    refused_sound="base:deny",
    ping_sound="base:ping",
)


def shade(written: str, usual: str = BRIGHT) -> str:
    """A widget's colour."""
    return NAMED.get(written, written) or usual


class Theme:
    """The interface's sprites and sounds, by name."""

    def __init__(self, atlas: Atlas) -> None:
        self._atlas = atlas
        self._folder = Path(str(files("torchfall_assets")))
        self._sprites: dict[str, Sprite] = {}

    def __getitem__(self, name: str) -> Sprite:
        if name not in self._sprites:
            asset = read_built_in_sprite(self._folder, name)
            assert asset.sheet
            self._sprites[name] = self._atlas.sprite(asset.data, asset.sheet, name)
        return self._sprites[name]

    def sound(self, name: str) -> Path:
        return self._folder / "sounds" / f"{name}.ogg"
