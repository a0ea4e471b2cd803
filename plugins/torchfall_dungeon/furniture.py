"""The props that suit each floor, which its rooms' generators place."""

from typing import NamedTuple

from torchfall.api import Layout


class Furniture(NamedTuple):
    hazard: str
    lamp: str = "base:brazier"
    pillar: str = "base:pillar"
    block: str = "base:sarcophagus"
    glow: str = "base:candles"
    litter: tuple[str, ...] = ("base:bones", "base:rubble")


BY_FLOOR = (
    Furniture("base:spikes"),
    Furniture(
        "base:whirlpool", pillar="base:stalagmite", block="base:stalagmite", glow="base:mushrooms",
        litter=("base:reeds", "base:rubble"),
    ),
    Furniture("base:flame_vent", block="base:anvil", litter=("base:slag", "base:rubble")),
    Furniture(
        "base:frost_rune", lamp="base:cold_brazier", block="base:statue", glow="base:ice_crystal",
        litter=("base:snowdrift",),
    ),
)  # fmt: skip


def furniture(layout: Layout) -> Furniture:
    return BY_FLOOR[(layout.floor - 1) % len(BY_FLOOR)]
