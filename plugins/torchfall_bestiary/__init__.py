"""The enemies and bosses of the built-in game.

Tags say where each lives, as `crypt`, and its role in a fight: `front`, `flank`, `ranged` or
`support`.
"""

from torchfall.api import Enemy, Manifest, Projectile, Prop, StatusEffect, hookimpl
from torchfall_bestiary import crypt, elites, forge, grotto, mimic, shots, spire
from torchfall_bestiary.bosses import ashen_king, bog_mother, sexton, winter_queen


@hookimpl
def torchfall_manifest() -> Manifest:
    return Manifest(namespace="base", requires=("assets",))


@hookimpl
def torchfall_enemies() -> list[Enemy]:
    return [
        *crypt.ENEMIES, *grotto.ENEMIES, *forge.ENEMIES, *spire.ENEMIES, mimic.MIMIC,
        sexton.SEXTON, bog_mother.MOTHER, ashen_king.KING, winter_queen.QUEEN,
    ]  # fmt: skip


@hookimpl
def torchfall_projectiles() -> list[Projectile]:
    return [*shots.SHOTS]


@hookimpl
def torchfall_props() -> list[Prop]:
    return [*shots.MARKS, *forge.PROPS, *elites.PROPS]


@hookimpl
def torchfall_status_effects() -> list[StatusEffect]:
    return [*elites.TRAITS]
