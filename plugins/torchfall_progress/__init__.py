"""The achievements of the built-in game. They count in the crawl, and unlock what it can offer."""

from torchfall.api import Achievement, Manifest, hookimpl
from torchfall_progress import builds, exploring, fighting, runs


@hookimpl
def torchfall_manifest() -> Manifest:
    return Manifest(
        namespace="base", requires=("armoury", "bestiary", "dungeon", "heroes", "relics")
    )


@hookimpl
def torchfall_achievements() -> list[Achievement]:
    return [each for part in (runs, fighting, builds, exploring) for each in part.ACHIEVEMENTS]
