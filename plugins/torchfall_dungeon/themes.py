"""The seven floors: what each is made of, how it is lit and furnished, and what is heard there."""

from torchfall.api import FloorPlan, Layer, Tile
from torchfall_dungeon.floors import ring_and_branches
from torchfall_dungeon.furniture import Furniture

ART = {"garden": "grotto", "archive": "crypt", "abyss": "spire"}


def _tiles(theme: str, pit_glow: str = "#000000") -> tuple[Tile, ...]:
    art = ART.get(theme, theme)
    return (
        Tile(f"{theme}_floor", sprite=f"{art}_floor"),
        Tile(f"{theme}_paving", sprite=f"{art}_paving"),
        Tile(f"{theme}_wall", sprite=f"{art}_wall_top", face=f"{art}_wall_face", layer=Layer.WALL),
        Tile(f"{theme}_pit", sprite=f"{art}_pit", layer=Layer.PIT, glow=pit_glow),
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
        plan=ring_and_branches,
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
    *_tiles("forge", "#48200c"),
    *_tiles("spire", "#0c1028"),
    *_tiles("garden"),
    *_tiles("archive"),
    *_tiles("abyss"),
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
        "#7c90bc",
        "Whirlpools drag and soak you, and shocks then hurt double.",
        Furniture(
            hazard="base:whirlpool",
            pillar="base:stalagmite",
            block="base:stalagmite",
            glow="base:mushrooms",
            litter=("base:reeds", "base:rubble"),
        ),
    ),
    _plan(
        "garden",
        "The Withered Garden",
        2,
        "#7c90bc",
        "Puffballs burst at a touch or a shot, and their pollen chokes all.",
        Furniture(),
    ),
    _plan(
        "forge",
        "The Cinder Forge",
        3,
        "#7078a8",
        "Vents spout fire four ways for as long as a fight lasts.",
        Furniture(
            hazard="base:flame_vent", block="base:anvil", litter=("base:slag", "base:rubble")
        ),
    ),
    _plan(
        "archive",
        "The Hollow Archive",
        3,
        "#7484b4",
        "Clockwork blades sweep the aisles, and cut friend and foe alike.",
        Furniture(),
    ),
    _plan(
        "spire",
        "The Rimed Spire",
        4,
        "#8898c8",
        "Runes bring icicles down on whoever comes near them.",
        Furniture(
            hazard="base:frost_rune",
            lamp="base:cold_brazier",
            block="base:statue",
            glow="base:ice_crystal",
            litter=("base:snowdrift",),
        ),
    ),
    _plan(
        "abyss",
        "The Starless Deep",
        4,
        "#7484b4",
        "Eyes open in the floor, and strike whoever moves in their gaze.",
        Furniture(),
    ),
)
