"""The tiles and props that a board is shown with."""

from typing import get_args

from torchfall.api import Layer, Light, Prop, Tile
from torchfall_puzzles import stages
from torchfall_puzzles.sets import Theme

THEMES: tuple[Theme, ...] = get_args(Theme)
PIECES = {
    stages.TREE: "tree", stages.ROCK: "rock", stages.MUSHROOM: "mushroom", stages.AXE: "axe",
    stages.FLAMETHROWER: "flamethrower", stages.LOG: "log", stages.ICE: "ice", stages.BOMB: "bomb",
    stages.FLASH: "flash", stages.BEEHIVE: "beehive",
}  # fmt: skip


def prop_of(piece: str, theme: Theme) -> str:
    return (
        "puzzles:pine" if (piece, theme) == (stages.TREE, "frost") else f"puzzles:{PIECES[piece]}"
    )


def tile_of(ground: str, theme: Theme) -> str:
    others = {stages.WATER: "water", stages.PAVED: "paved"}
    return f"puzzles:{others.get(ground, f'{theme}_ground')}"


# A board is a pit to all who walk freely, so that only those who play it can stand there.
TILES = (
    *(Tile(f"{theme}_ground", sprite=f"{theme}_ground", layer=Layer.PIT) for theme in THEMES),
    *(Tile(f"{theme}_border", sprite=f"{theme}_border") for theme in THEMES),
    Tile("kerb", sprite="vault_border", layer=Layer.PIT),
    Tile("water", sprite="water", layer=Layer.PIT),
    Tile("paved", sprite="paved", layer=Layer.PIT),
)
PROPS = (
    *(Prop(name, sprite=name, tags=("unlisted",)) for name in (*PIECES.values(), "pine", "bees")),
    Prop("lantern", sprite="", components=(Light(colour="#f0e0c0", flicker=0.02, height=2),)),
    Prop("glow", sprite="", components=(Light(radius=150, colour="#605848", height=0),)),
)
