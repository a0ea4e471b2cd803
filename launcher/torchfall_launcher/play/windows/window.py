"""One window on a client: its tree, and what the player is doing in it that the server lacks."""

from collections.abc import Callable
from dataclasses import dataclass

from torchfall.protocol.messages import Node, UseWidget
from torchfall.text import plain
from torchfall_launcher.play.windows.layout import IN_THE_WORLD, Element, tree_of

ECHO_SECONDS = 1.5  # after so long, what the server shows wins over what the player has set
SEND_SECONDS = 0.1
DEAF_SECONDS, DEAF_AGAIN_SECONDS = 0.4, 0.15  # so that the presses of a fight pick nothing
Value = bool | float | str


@dataclass
class Draft:
    """A value that the player has set, and that the server has yet to show."""

    value: Value
    at: float
    is_sent: bool = False


class OpenWindow:
    """It lasts through the patches of its nodes."""

    def __init__(self, number: int, now: float, send: Callable[[UseWidget], object]) -> None:
        self.number, self._send = number, send
        self.nodes: list[Node] = []
        self.scrolls: dict[int, int] = {}
        self.trails: dict[int, float] = {}
        self.deaf_until, self.left_at = now + DEAF_SECONDS, -ECHO_SECONDS
        self.measured_for: tuple[object, ...] = ()
        self._drafts: dict[int, Draft] = {}
        self._sent_at = 0.0

    def follow(self, nodes: list[Node], now: float) -> None:
        if nodes is self.nodes:
            return
        if [each.id for each in nodes[1:2]] != [each.id for each in self.nodes[1:2]]:
            self.deaf_until = max(self.deaf_until, now + DEAF_AGAIN_SECONDS)
            self.left_at = -ECHO_SECONDS
        self.nodes, self.root, self.tree, self.measured_for = nodes, nodes[0], tree_of(nodes), ()
        elements = list(self.tree.all())
        self.parts = [each for each in elements if each.node.kind == "part"]
        self.in_world = [each for each in nodes if each.kind in IN_THE_WORLD]
        self.has_controls = any(each.is_a_control or each.node.kind == "list" for each in elements)
        self.is_live = bool(self.has_controls or self.parts or any(e.tooltip for e in elements))
        """Whether it can change while its nodes do not."""
        keys = {each.key for each in elements}
        for by_key in (self.scrolls, self.trails, self._drafts):
            for key in by_key.keys() - keys:
                del by_key[key]

    def focus_key(self, element: Element) -> str:
        return f"{element.node.id} ({self.number}/{element.key})".lstrip()

    def value_of(self, element: Element, now: float) -> Value:
        """Spaces that are being typed stay, though the server has trimmed them."""
        shown, draft = element.node.value, self._drafts.get(element.key)
        is_typed = draft and isinstance(draft.value, str) and plain(draft.value) == shown
        if draft and (is_typed or now < draft.at + ECHO_SECONDS):
            return draft.value
        self._drafts.pop(element.key, None)
        return shown

    def change(self, element: Element, value: Value, now: float) -> None:
        self._drafts[element.key] = Draft(value, now)

    def send_drafts(self, now: float, *, at_once: bool = False) -> None:
        if at_once or now > self._sent_at + SEND_SECONDS:
            for key, draft in self._drafts.items():
                if not draft.is_sent:
                    draft.is_sent, self._sent_at = True, now
                    self._send(UseWidget(self.number, key, draft.value, is_typing=True))

    def use(self, element: Element, value: Value, now: float) -> None:
        """After all that has been typed, which a button's handler may read."""
        self._drafts.pop(element.key, None)
        self.send_drafts(now, at_once=True)
        self._drafts = {k: d for k, d in self._drafts.items() if not isinstance(d.value, str)}
        self._send(UseWidget(self.number, element.key, value))

    def back_out(self, now: float) -> None:
        self.left_at = now
        self._send(UseWidget(self.number))
