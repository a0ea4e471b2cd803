"""The seven floors: what each is made of, how it is lit and furnished, and what is heard there."""

from torchfall.api import FloorPlan, Layer, Tile
from torchfall_dungeon.floors import any_shape
from torchfall_dungeon.furniture import Furniture


def _tiles(theme: str, pit_glow: str = "#000000") -> tuple[Tile, ...]:
    return (
        Tile(f"{theme}_floor", sprite=f"{theme}_floor"),
        Tile(f"{theme}_paving", sprite=f"{theme}_paving"),
        Tile(
            f"{theme}_wall", sprite=f"{theme}_wall_top", face=f"{theme}_wall_face", layer=Layer.WALL
        ),
        Tile(f"{theme}_pit", sprite=f"{theme}_pit", layer=Layer.PIT, glow=pit_glow),
    )


def _plan(
    theme: str, name: str, depth: int, ambient: str, description: str, furniture: Furniture
) -> FloorPlan:
    return FloorPlan(
        theme,
        name=name,
        description=description,
        floors=(depth,),
        tags=(theme,),
        plan=any_shape,
        branches_from=("fight",),
        ground=f"{theme}_floor",
        wall=f"{theme}_wall",
        pit=f"{theme}_pit",
        paving=f"{theme}_paving",
        ambient=ambient,
        music=f"music_{theme}",
        music_layer=f"music_{theme}_fight",
        substitutes=furniture.substitutes,
    )


TILES = (
    *_tiles("crypt"),
    *_tiles("grotto", "#0c1824"),
    *_tiles("forge", "#301808"),
    *_tiles("spire", "#0c1028"),
    *_tiles("garden"),
    *_tiles("archive"),
    *_tiles("abyss", "#0c0820"),
)
PLANS = (
    _plan(
        "crypt",
        "The Crypt",
        1,
        "#7484b4",
        "Spikes stab up from the floor, and the dead do not rest.",
        Furniture(),
    ),
    _plan(
        "grotto",
        "The Drowned Grotto",
        2,
        "#7c90c4",
        "Whirlpools drag and soak you, and shocks then hurt double.",
        Furniture(
            hazard="base:whirlpool",
            pillar="base:stalagmite",
            block="base:stalagmite",
            glow="base:mushrooms",
            litter=("base:reeds", "base:rubble"),
            hanging="base:hanging_kelp",
            motes="base:cave_drips",
            mosaic="base:tide_spiral",
            set_piece=("base:waterfall", "base:giant_clam"),
        ),
    ),
    _plan(
        "garden",
        "The Withered Garden",
        2,
        "#8490bc",
        "Puffballs burst at a touch or a hit, and their pollen chokes all.",
        Furniture(
            hazard="base:puffball",
            lamp="base:firefly_lantern",
            pillar="base:ivy_column",
            block="base:clipped_yew",
            glow="base:moonflowers",
            litter=("base:dead_leaves", "base:bramble"),
            hanging="base:rose_trellis",
            motes="base:fireflies",
            mosaic="base:rose_mosaic",
            set_piece=("base:weeping_fountain", "base:withered_tree"),
        ),
    ),
    _plan(
        "forge",
        "The Cinder Forge",
        3,
        "#8488ac",
        "Vents spout fire four ways for as long as a fight lasts.",
        Furniture(
            hazard="base:flame_vent",
            block="base:anvil",
            litter=("base:slag", "base:rubble"),
            hanging="base:wall_gears",
            motes="base:rising_embers",
            mosaic="base:smiths_seal",
            set_piece=("base:great_furnace", "base:trip_hammer"),
        ),
    ),
    _plan(
        "archive",
        "The Hollow Archive",
        3,
        "#6890b8",
        "Clockwork blades sweep the aisles, and cut friend and foe alike.",
        Furniture(
            hazard="base:clock_blade",
            lamp="base:reading_lamp",
            pillar="base:bookcase",
            block="base:writing_desk",
            glow="base:study_candle",
            litter=("base:loose_pages", "base:spilt_ink"),
            hanging="base:wall_clock",
            motes="base:paper_moths",
            mosaic="base:floor_dial",
            set_piece=("base:brass_orrery", "base:great_clock"),
        ),
    ),
    _plan(
        "spire",
        "The Rimed Spire",
        4,
        "#6084bc",
        "Runes bring icicles down on whoever comes near them.",
        Furniture(
            hazard="base:frost_rune",
            lamp="base:cold_brazier",
            block="base:statue",
            glow="base:ice_crystal",
            litter=("base:snowdrift",),
            sconce="base:star_sconce",
            hanging="base:icicles",
            motes="base:falling_snow",
            mosaic="base:frost_star",
            set_piece=("base:frozen_knight", "base:rose_window"),
        ),
    ),
    _plan(
        "abyss",
        "The Starless Deep",
        4,
        "#6878c0",
        "Eyes open in the floor, and strike whoever moves in their gaze.",
        Furniture(
            hazard="base:floor_eye",
            lamp="base:caged_star",
            pillar="base:monolith",
            block="base:glass_shards",
            glow="base:star_shard",
            litter=("base:glass_splinters", "base:spent_torch"),
            sconce="base:star_sconce",
            hanging="base:wall_eye",
            motes="base:dying_stars",
            mosaic="base:star_chart",
            set_piece=("base:fallen_star", "base:black_sun"),
        ),
    ),
)
