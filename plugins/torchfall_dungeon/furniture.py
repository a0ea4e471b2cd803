"""Placeholders for the props that each floor has its own version of.

A room places `base:any_lamp`, and the floor plan's `substitutes` say which lamp that is. On a floor
that names none, a placeholder stays, and is the crypt's thing in all but its id.
"""

from typing import Any, NamedTuple

from msgspec.structs import replace

from torchfall.api import Layout, Prop, Substitute
from torchfall_dungeon import hazards, props, scenery


class Furniture(NamedTuple):
    """A floor's own props, by id. The defaults are the crypt's."""

    hazard: str = "base:spikes"
    lamp: str = "base:brazier"
    pillar: str = "base:pillar"
    block: str = "base:sarcophagus"
    glow: str = "base:candles"
    litter: tuple[str, ...] = ("base:bones", "base:rubble")
    sconce: str = "base:torch"
    hanging: str = "base:banner"
    motes: str = "base:dust_motes"
    mosaic: str = "base:well_stair"
    set_piece: tuple[str, ...] = ("base:dead_king", "base:ossuary")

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
    roles: dict[str, Any] = {
        role: things[0] if isinstance(usual, str) else things
        for role, usual in Furniture()._asdict().items()
        if (things := own.get(f"base:any_{role}"))
    }
    return Furniture(**roles)


def _placeholder(substitute: Substitute) -> Prop:
    known = *props.PROPS, *hazards.PROPS, *scenery.PROPS
    usual = next(prop for prop in known if f"base:{prop.id}" == substitute.things[0])
    role = substitute.placed.removeprefix("base:any_")
    description = f"Becomes the floor's own {role.replace('_', ' ')}."
    return replace(usual, id=f"any_{role}", description=description)


PROPS = tuple(map(_placeholder, Furniture().substitutes))
