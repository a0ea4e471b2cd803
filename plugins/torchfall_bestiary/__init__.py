"""The enemies and bosses of the built-in game."""

from torchfall.api import Enemy, Manifest, Projectile, hookimpl
from torchfall_bestiary import ashen_king, brutes, casters, shots


@hookimpl
def torchfall_manifest() -> Manifest:
    return Manifest(namespace="base", requires=("assets",))


@hookimpl
def torchfall_enemies() -> list[Enemy]:
    return [*brutes.ENEMIES, *casters.ENEMIES, ashen_king.KING]


@hookimpl
def torchfall_projectiles() -> list[Projectile]:
    return [*shots.SHOTS]
