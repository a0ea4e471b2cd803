"""Where each of a player's windows goes in a view that is shared."""

from typing import NamedTuple

from torchfall.protocol.messages import Node
from torchfall.protocol.messages.interface import CONTROLS

Windows = dict[int, list[Node]]
PANEL_PARTS, OWN_PARTS = {"slots", "relics"}, {"hints", "prompt_key"}
PANEL_PLACES, OWN_PLACES = ("top_left", "bottom_left"), ("left", "centre", "bottom", "bottom_right")
DIFFERS_SECONDS = 0.5  # two players are not told of one change in the same tick


class Sorted(NamedTuple):
    common: Windows
    """Drawn once over the whole view, as its first player has them."""
    panel: Windows
    """In the player's panel, down the left side."""
    own: Windows
    """In the player's tile."""


def _looks(nodes: list[Node]) -> tuple[object, ...]:
    return nodes[0].entity, *((node.kind, node.title, node.text, node.sprite) for node in nodes)


class WindowSorter:
    """One for each player."""

    def __init__(self) -> None:
        self._differs_since: dict[int, float] = {}

    def sort(self, windows: Windows, leaders: Windows, now: float) -> Sorted:
        """One that is no part, and differs from all of the first player's, is the player's own."""
        found, before, self._differs_since = Sorted({}, {}, {}), self._differs_since, {}
        shown: set[tuple[object, ...]] | None = None
        for number, nodes in windows.items():
            root, parts = nodes[0], {node.name for node in nodes if node.kind == "part"}
            if root.modal or parts & OWN_PARTS or any(node.kind in CONTROLS for node in nodes):
                found.own[number] = nodes
            elif parts & PANEL_PARTS or (not parts and root.place in PANEL_PLACES):
                found.panel[number] = nodes
            elif not parts and root.place in OWN_PLACES:
                found.own[number] = nodes
            elif windows is leaders:
                found.common[number] = nodes
            elif not parts:
                shown = shown or set(map(_looks, leaders.values()))
                if _looks(nodes) not in shown:
                    since = self._differs_since[number] = before.get(number, now)
                    found.own.update({number: nodes} if now > since + DIFFERS_SECONDS else {})
        return found
