"""The enemies and bosses of the built-in game.

Tags say where each lives, as `crypt`, and its role in a fight: `front`, `flank`, `ranged` or
`support`. One tagged `roamer` prowls the floors of the crawl.
"""

from pathlib import Path

from torchfall.api import Enemy, Game, Manifest, Projectile, Prop, StatusEffect, hookimpl
from torchfall_bestiary import (
    abyss,
    archive,
    crypt,
    elites,
    forge,
    garden,
    gloom,
    grotto,
    mimic,
    roamers,
    roaming,
    shots,
    spire,
)
from torchfall_bestiary.bosses import (
    ashen_king,
    bog_mother,
    crucible,
    curator,
    gaoler,
    lamplighter,
    rose_regent,
    sexton,
    star_eater,
    widow,
    winter_queen,
)


@hookimpl
def torchfall_manifest() -> Manifest:
    return Manifest(
        namespace="base", requires=("assets",), assets=Path(__file__).with_name("assets")
    )


@hookimpl
def torchfall_enemies() -> list[Enemy]:
    return [
        *crypt.ENEMIES, *grotto.ENEMIES, *garden.ENEMIES, *forge.ENEMIES, *archive.ENEMIES,
        *spire.ENEMIES, *abyss.ENEMIES, mimic.MIMIC, *roamers.ENEMIES,
        sexton.SEXTON, widow.WIDOW, gaoler.GAOLER, bog_mother.MOTHER, rose_regent.REGENT,
        ashen_king.KING, crucible.CRUCIBLE, curator.CURATOR, winter_queen.QUEEN, star_eater.EATER,
        lamplighter.LAMPLIGHTER,
    ]  # fmt: skip


@hookimpl
def torchfall_projectiles() -> list[Projectile]:
    return [*shots.SHOTS]


@hookimpl
def torchfall_props() -> list[Prop]:
    return [
        *shots.MARKS, *crypt.PROPS, *garden.PROPS, *forge.PROPS, *archive.PROPS, *elites.PROPS,
        *roamers.PROPS, roaming.SHADOW, gloom.WICK, widow.COCOON, gaoler.STAKE, rose_regent.BUD,
        crucible.SLAG, curator.SEAL, *lamplighter.LAMPS, star_eater.COVER,
    ]  # fmt: skip


@hookimpl
def torchfall_status_effects() -> list[StatusEffect]:
    return [*elites.TRAITS, *crypt.STATUSES, *garden.STATUSES, *forge.STATUSES, widow.WRAPPED]


@hookimpl
def torchfall_setup(game: Game) -> None:
    roaming.setup(game)
