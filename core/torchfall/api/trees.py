"""Behaviour trees. A node is a behaviour, and it fails by returning False."""

from collections.abc import Callable

from torchfall.api.entity import Entity
from torchfall.api.orders import Script

Node = Callable[[Entity], Script]
Test = Callable[[Entity], bool]
CHECK_SECONDS = 0.1


def sequence(*nodes: Node) -> Node:
    """A node that runs each in turn, and fails as soon as one does."""

    def run(self: Entity) -> Script:
        for node in nodes:
            if (yield from node(self)) is False:
                return False
        return True

    return run


def selector(*nodes: Node) -> Node:
    """A node that tries each in turn until one does not fail."""

    def run(self: Entity) -> Script:
        for node in nodes:
            if (yield from node(self)) is not False:
                return True
        return False

    return run


def condition(test: Test) -> Node:
    """A node that takes no time, and fails unless the test holds."""

    def run(self: Entity) -> Script:
        yield from ()
        return bool(test(self))

    return run


def forever(node: Node) -> Node:
    """A node that runs another again and again, with a tick between."""

    def run(self: Entity) -> Script:
        while True:
            yield from node(self)
            yield self.wait(0)

    return run


def interrupt(test: Test, node: Node) -> Node:
    """A node that runs another, but drops it and fails once the test holds.

    The test is made at the start, and ten times a second.
    """

    def run(self: Entity) -> Script:
        if test(self):
            return False
        script, broken = node(self), False

        def check() -> None:
            nonlocal broken
            if self.room.players and test(self):
                broken = True
                self.wake()

        timer = self.game.every(CHECK_SECONDS, check)
        try:
            order = next(script)
            while True:
                reached = yield order
                if broken:
                    return False
                order = script.send(reached)
        except StopIteration as end:
            return end.value
        finally:
            timer.cancel()

    return run
