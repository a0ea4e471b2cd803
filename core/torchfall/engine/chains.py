"""Chains: the relics, synergies, branches and reactions that have led to a hit or an event.

A chain is one number, with 16 bits for each link. Nothing that is in a chain is set off by it
again, and it has at most three links, so no build can feed itself without end.
"""

from torchfall.engine.state import World

LINK_BITS, MOST_LINKS = 16, 3
_LINK = (1 << LINK_BITS) - 1


def extended(world: World, id: str) -> int | None:
    """The chain of the code that is running, with one more link. None if it may not have that."""
    links, chain = world.hits.links, world.bus.chain
    link = links.get(id) or links.setdefault(id, len(links) % _LINK + 1)
    if not chain:
        return link
    is_full = chain >> LINK_BITS * (MOST_LINKS - 1)
    if is_full or link in (chain & _LINK, chain >> LINK_BITS):
        return None
    return chain << LINK_BITS | link
