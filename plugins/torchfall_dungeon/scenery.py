"""The props that give each floor its look: furniture, hangings, motes, set pieces and mosaics."""

from msgspec.structs import replace

from torchfall.api import Component, Light, Obstacle, Prop
from torchfall_dungeon.props import STONE

SET_PIECE_SIDE = "base:set_piece_side"
"""A set piece is three tiles wide. This blocks the tile on each side of its middle."""
GLASS_SHEEN = Light(radius=26, colour="#505078")
"""Without it, black glass would not show on black ground."""


def _standing(name: str, *components: Component) -> Prop:
    return Prop(name, sprite=name, components=components)


def _lying(name: str, *components: Component) -> Prop:
    return Prop(name, sprite=name, flat=True, components=components)


def _lamp(name: str, colour: str) -> Prop:
    light = Light(radius=112, colour=colour, flicker=0.04, height=10)
    return Prop(name, sprite=name, tags=("lamp",), components=(Obstacle(), light))


def _set_piece(name: str, colour: str) -> Prop:
    return _standing(name, STONE, Light(radius=84, colour=colour, flicker=0.04, height=12))


def _mosaic(name: str, colour: str) -> Prop:
    return _lying(name, Light(radius=96, colour=colour, height=0))


FURNITURE = (
    _lamp("firefly_lantern", "#78882c"),
    _standing("ivy_column", STONE),
    _standing("clipped_yew", STONE),
    _standing("moonflowers", Light(radius=40, colour="#385848")),
    _lying("dead_leaves"),
    _lying("bramble"),
    _lamp("reading_lamp", "#587040"),
    _standing("bookcase", STONE),
    _standing("writing_desk", Obstacle()),
    _standing("study_candle", Light(radius=44, colour="#706030", flicker=0.1)),
    _lying("loose_pages"),
    _lying("spilt_ink"),
    _lamp("caged_star", "#304878"),
    _standing("monolith", STONE, GLASS_SHEEN),
    _standing("glass_shards", STONE, GLASS_SHEEN),
    _standing("star_shard", Light(radius=44, colour="#203060")),
    _lying("glass_splinters"),
    _lying("spent_torch"),
)
HANGINGS = (
    *map(_standing, ("hanging_kelp", "rose_trellis", "wall_gears", "wall_clock", "icicles")),
    _standing("wall_eye"),
    _standing("star_sconce", Light(radius=96, colour="#284078", flicker=0.05, height=4)),
)
MOTES = (
    *map(_standing, ("dust_motes", "cave_drips", "rising_embers", "paper_moths", "falling_snow")),
    _standing("dying_stars"),
    _standing("fireflies", Light(radius=36, colour="#283810", flicker=0.3, height=14)),
)
SET_PIECES = (
    _set_piece("dead_king", "#906830"),
    _set_piece("ossuary", "#605840"),
    _set_piece("waterfall", "#306888"),
    _set_piece("giant_clam", "#507088"),
    _set_piece("weeping_fountain", "#487070"),
    _set_piece("withered_tree", "#607028"),
    _set_piece("great_furnace", "#b05818"),
    _set_piece("trip_hammer", "#906038"),
    _set_piece("brass_orrery", "#907838"),
    _set_piece("great_clock", "#707048"),
    _set_piece("frozen_knight", "#184878"),
    _set_piece("rose_window", "#283878"),
    _set_piece("fallen_star", "#605838"),
    _set_piece("black_sun", "#402068"),
    Prop("set_piece_side", sprite="", tags=("unlisted",), components=(STONE,)),
)
MOSAICS = (
    _mosaic("well_stair", "#181c24"),
    _mosaic("tide_spiral", "#183848"),
    _mosaic("rose_mosaic", "#283020"),
    replace(_mosaic("smiths_seal", "#402818"), name="Smith's Seal"),
    _mosaic("floor_dial", "#283028"),
    _mosaic("frost_star", "#081828"),
    _mosaic("star_chart", "#101838"),
)
PROPS = (*FURNITURE, *HANGINGS, *MOTES, *SET_PIECES, *MOSAICS)
