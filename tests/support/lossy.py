"""One player on a bad link, who walks about and then presses dash and attack."""

import random
from typing import NamedTuple

from support.network import Table
from torchfall import api
from torchfall.protocol.controls import Button

WEATHER = {"round_trip": 0.1, "jitter": 0.02, "loss": 0.05}
PRESS_TICKS = 60  # longer than the knight's cooldowns


class Walk(NamedTuple):
    corrections: list[float]
    """In pixels, one for each snapshot."""
    late_steps: int
    """Turns at which the player did not go the new way at once."""
    pressed: int
    outcomes: tuple[int, int, int, int]
    """Presses of dash and of attack that the server used, and the dashes and attacks made."""
    lost: float
    overtaken: int


def walk(registry, seconds, seed=1):
    """Half the time is free walking, and half has the presses."""
    chance, corrections, late_steps, pressed = random.Random(seed), [], 0, 0
    with Table(registry, pace=1 / 60) as table:
        proxy = table.proxy(**WEATHER, seed=seed)
        client = table.join(through=proxy)
        world, session, dashes, attacks = table.start(), client.session, [], []
        world.on(api.Dashed, dashes.append)
        world.on(api.Used, attacks.append)
        queue, used = table.seat(client).inputs, []
        take = queue.take  # a cooldown would hide a doubled press, so the presses are counted too
        queue.take = lambda: used.extend(taken := take()) or taken
        prediction, middle = session.prediction, complex(*world.players[0].room.centre)

        def heading():
            """Back through the middle, which keeps it clear of the braziers and the door."""
            way = middle - complex(*prediction.position()) + chance.uniform(-9, 9) * (1 + 1j)
            return {
                "move_x": round(100 * way.real / abs(way)),
                "move_y": round(100 * way.imag / abs(way)),
            }

        for _ in range(seconds * 2):
            move, before = heading(), complex(*prediction.position())
            for tick in range(15):
                snapshots = session.snapshots
                table.tick(**move)
                step = complex(*prediction.position()) - before
                late_steps += tick == 0 and (step / complex(*move.values())).real <= 0
                corrections += [prediction.last_correction] * (session.snapshots > snapshots)
        for _ in range(seconds * 30 // PRESS_TICKS):
            pressed += 1
            table.tick(**heading(), buttons=Button.BURST)
            table.tick(PRESS_TICKS // 2 - 1)
            table.tick(buttons=Button.USE)
            table.tick(PRESS_TICKS // 2 - 1)
        sent = prediction.sent
        table.until(lambda: session.view.own.applied >= sent)
        assert client.session is session
        presses = [sum(bool(c.buttons & b) for c in used) for b in (Button.BURST, Button.USE)]
        outcomes = *presses, len(dashes), len(attacks)
        lost = proxy.lost / (proxy.lost + proxy.passed)
        return Walk(corrections, late_steps, pressed, outcomes, lost, proxy.overtaken)
