"""Turns the keys of the server's own actions into messages: presses, dragged boxes and releases."""

from torchfall.protocol.messages import Act
from torchfall_launcher.input.actions import Actions, name_of

LEAST_DRAG, FARTHEST = 5, 4096


def _place(offset: complex) -> tuple[int, int]:
    x, y = (round(min(max(side, -FARTHEST), FARTHEST)) for side in (offset.real, offset.imag))
    return x, y


class AddedActions:
    """Points are in the room, and are sent as offsets from the player."""

    def __init__(self, actions: Actions) -> None:
        self._actions = actions
        self._down: dict[int, complex] = {}
        """Those that wait for their keys to be let go, each with where it was pressed."""

    def box(self, aim: complex) -> tuple[complex, complex] | None:
        """Two corners of the one that is being dragged."""
        added = self._actions.added
        starts = (at for n, at in self._down.items() if n in added and added[n].drags)
        return next(((at, aim) for at in starts if abs(at - aim) > LEAST_DRAG), None)

    def read(self, now: float, here: complex, aim: complex, *, is_listening: bool) -> list[Act]:
        """While it is not listened to, all keys count as let go, and a box is given up."""
        actions, offset, sent = self._actions, _place(aim - here), []
        for number in actions.triggered(now) if is_listening else ():
            info = actions.added[number]
            if info.drags or info.releases:
                self._down.setdefault(number, aim)
            if not info.drags:
                sent.append(Act(number, *offset))
        for number, start in list(self._down.items()):
            known = actions.added.get(number) if is_listening else None
            if known and actions.is_down(name_of(known)):
                continue
            del self._down[number]
            if known and known.drags:
                is_a_box = abs(start - aim) > LEAST_DRAG
                sent.append(Act(number, *offset, _place(start - here) if is_a_box else None))
            if not known or known.releases:
                sent.append(Act(number, *offset, is_release=True))
        return sent
