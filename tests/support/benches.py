"""What the tests of plugins do with a `Bench`, by its public names alone."""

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
