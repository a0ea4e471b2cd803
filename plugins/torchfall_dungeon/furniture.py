"""Placeholders for the props that each floor has its own version of.

A room places `base:any_lamp`, and the floor plan's `substitutes` say which lamp that is. On a floor
that names none, a placeholder stays, and is the crypt's thing in all but its id.
"""

from typing import NamedTuple

from msgspec.structs import replace

from torchfall.api import Layout, Prop, Substitute
from torchfall_dungeon import hazards, props


class Furniture(NamedTuple):
    """A floor's own props, by id. The defaults are the crypt's."""

    hazard: str = "base:spikes"
    lamp: str = "base:brazier"
    pillar: str = "base:pillar"
    block: str = "base:sarcophagus"
    glow: str = "base:candles"
    litter: tuple[str, ...] = ("base:bones", "base:rubble")

    @property
    def substitutes(self) -> tuple[Substitute, ...]:
        """As a floor plan lists them."""
        return tuple(
            Substitute(f"base:any_{role}", (own,) if isinstance(own, str) else own)
            for role, own in self._asdict().items()
        )


def furniture(layout: Layout) -> Furniture:
    """That of the layout's floor plan."""
    listed = layout.floor_plan.substitutes if layout.floor_plan else ()
    own = {each.placed: each.things for each in listed if each.things}
    usual = {each.placed: each.things for each in Furniture().substitutes}
    hazard, lamp, pillar, block, glow, litter = (own.get(id, usual[id]) for id in usual)
    return Furniture(hazard[0], lamp[0], pillar[0], block[0], glow[0], litter)


def _placeholder(substitute: Substitute) -> Prop:
    usual = next(p for p in (*props.PROPS, *hazards.PROPS) if f"base:{p.id}" in substitute.things)
    role = substitute.placed.removeprefix("base:any_")
    return replace(usual, id=f"any_{role}", description=f"Becomes the floor's own {role}.")


PROPS = tuple(map(_placeholder, Furniture().substitutes))
