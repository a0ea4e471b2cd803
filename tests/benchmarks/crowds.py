"""Load for a server: light clients that attack without a pause, and fights that never end.

    python tests/benchmarks/crowds.py HOST PORT COUNT SECONDS

The clients join as any other does, send inputs as often, and acknowledge each whole snapshot.
They do not unpack those or think, since 128 real bots would need more than a core. Each walks,
turns, dashes and uses its ability by a script. At the end this prints what each was sent a second.
"""

import json
import sys
import time
from random import Random

from torchfall import api
from torchfall.bots.network import NetworkBots
from torchfall.engine.floors import room_at
from torchfall.protocol import messages
from torchfall.protocol.controls import Button, Controls
from torchfall_dungeon import difficulty, encounters, fights

LEG_TICKS, ABILITY_TICKS, UNCONFIRMED = 45, 300, 6


class LightClient:
    """Takes over from a bot that is in a run."""

    def __init__(self, client, number):
        self._client, self._random, self._sent = client, Random(number), number * 7
        self._recent, self._step, self._parts, self._whole = [], 0, (0, 0), 0
        self._began = time.perf_counter(), client.link.bytes_in
        self._is_crowded = client.session.view.own.period > messages.USUAL_PERIOD
        client.session.handle = self._hear

    def _hear(self, message, now):
        if isinstance(message, messages.Snapshot):
            self._parts = message.tick, 1 + self._parts[1] * (self._parts[0] == message.tick)
            self._whole = message.tick if self._parts[1] == message.parts else self._whole
        return 0, message

    def tick(self):
        self._client.poll()
        self._sent, buttons = self._sent + 1, Button.HOLD
        if self._sent % LEG_TICKS == 0:
            self._step = complex(*api.offset(self._random.uniform(0, 360), 1))
            buttons |= Button.BURST * (self._random.random() < 0.4)
        buttons |= Button.ABILITY * (self._sent % ABILITY_TICKS == 0)
        aim = complex(*api.offset(self._sent * 2, 60))
        self._recent = [*self._recent[1 - UNCONFIRMED :], Controls.of(self._step, aim, buttons, 0)]
        if self._is_crowded and self._sent % 2 and buttons == Button.HOLD:
            return
        first = 1000 + self._sent - len(self._recent)
        self._client.call.send_at_once(messages.Inputs(first, self._recent, self._whole))

    def bytes_a_second(self):
        began, before = self._began
        return (self._client.link.bytes_in - before) / (time.perf_counter() - began)


def give_build(player, count):
    """Relics at random, of which the same may come twice."""
    relics = [each for each in player.game.content(api.Relic, "loot") if each.weight]
    for relic in Random(player.id).choices(relics, k=count):
        player.give(relic.id)


class EndlessFights:
    """Keeps a party alive, full of energy, and spread over so many rooms with a fight in each."""

    def __init__(self, world, rooms, relics):
        plans = [plan for plan in world.layout.plans.values() if plan.type == "fight"][:rooms]
        self._world, self.rooms = world, [room_at(world, plan) for plan in plans]
        for player in world.players:
            player.invulnerable = True
            give_build(player, relics)

    def keep_up(self):
        world = self._world
        for number, player in enumerate(world.players):
            player.energy, room = player.stat("max_energy"), self.rooms[number % len(self.rooms)]
            if player.room is not room:
                player.enter(room, *Random(number).choice(room.open_points()))
        for room in (each for each in self.rooms if not each.data.get("waves")):
            budget, elites = difficulty.budget(world, 2), difficulty.elites(world)
            fights.begin(room, [encounters.compose(world, budget, elites)])


def main(host, port, count, seconds):
    joining = NetworkBots((host, int(port)), int(count))
    while not (len(joining.bots) == int(count) and all(bot.seconds for bot in joining.bots)):
        joining.tick()
        time.sleep(1 / 60)
    clients = [LightClient(bot.client, number) for number, bot in enumerate(joining.bots)]
    began, ticks = time.perf_counter(), 0
    while (now := time.perf_counter()) < began + float(seconds):
        for client in clients:
            client.tick()
        ticks += 1
        time.sleep(max(0, began + ticks / 60 - time.perf_counter()))
    stayed = sum(not (bot.client.ending or bot.client.gives_up_at) for bot in joining.bots)
    rates = [client.bytes_a_second() for client in clients]
    print(json.dumps({"stayed": stayed, "rates": rates, "inputs": ticks / (now - began)}))
    joining.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
