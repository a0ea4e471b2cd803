"""What the tests of plugins do with a `Bench`, by its public names alone."""

from torchfall import api
from torchfall.testing import Input


def play(bench, ticks=1, player=None, reach=0, **controls):
    """Hold controls for some ticks, and let go. With a `reach`, aim so many pixels east."""
    bench.hold(player := player or bench.player, Input(**controls))
    if reach:
        bench.aim(player, reach, 0)
    bench.step(ticks)
    bench.hold(player)


def use_gear(bench, gear, ticks):
    """Be given it, and use it once at a point 20 pixels east."""
    bench.player.give(gear)
    slot = 1 + [each and each.id for each in bench.player.slots].index(gear)
    play(bench, use=True, slot=slot, reach=20)
    play(bench, ticks, slot=slot, reach=20)


def slash_at(bench, foe, times=1):
    """Put a foe just east of the first player and swing at it, which takes half a second."""
    for _ in range(times):
        foe.move_to(bench.player.x + 20, bench.player.y)
        play(bench, use=True, reach=20)
        bench.step(29)


def finish_off(bench, foe, status=""):
    """Have the first player kill a foe, which has this status."""
    if status:
        foe.apply(status)
    foe.damage(5000, source=bench.player)
    bench.step(3)


def tally(bench):
    """Gives a function of an id and a foe: the direct hits of that cause, from now on."""
    hits = bench.record(api.Damaged)
    return lambda cause, foe: [
        round(hit.amount, 2)
        for hit in hits
        if hit.cause == f"base:{cause}" and hit.target is foe and not hit.status
    ]


def brawl(bench, tags, copies=1000):
    """Two players with all relics of some families fight a crowd. Gives the most entities seen."""
    players, most = [bench.player, bench.join()], 0
    for player in players:
        player.invulnerable = True
        for relic in (each for tag in tags for each in bench.game.content(api.Relic, tag)):
            player.give(relic.id, copies)
    for turn in range(6):
        for index in range(8):
            foe = bench.spawn("test:dummy", 20 + 6 * index, 12 * (index % 3 - 1))
            foe.health = foe.max_health = 1_000_000 if index % 2 else 50
        for player in players:
            bench.hold(player, Input(use=True, dash=turn % 2 == 1, ability=turn == 2))
        bench.step(30)
        most = max(most, len(bench.room.entities()))
    return most


def dealt(bench, foe, damage_type="plain"):
    """By a hit of 10 from the player."""
    before = foe.health
    foe.damage(10, damage_type, source=bench.player)
    bench.step()
    return before - foe.health


def speed(bench, entity):
    """In pixels a second, over the next tick."""
    x, y = entity.x, entity.y
    bench.step()
    return 60 * abs(complex(entity.x - x, entity.y - y))


def walking_speed(bench, enemy):
    """Of a dummy that is told to walk west."""

    def walk(self):
        yield self.walk_to(self.x - 48, self.y)

    enemy.behave(walk)
    bench.step(5)
    return speed(bench, enemy)


def seconds_until(bench, condition, seconds=60):
    start = bench.game.time
    bench.until(condition, seconds)
    return bench.game.time - start
