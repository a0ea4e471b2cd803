"""Waiting for what an enemy does, on a `Bench`."""

from support.benches import speed
from support.claims import things
from torchfall import api


def await_pose(arena, foe, name):
    arena.until(lambda: arena.animation(foe) == name)


def await_shots(arena, kind):
    """Their headings, in order."""
    return sorted(arena.until(lambda: arena.shots(kind)))


def speed_of_attack(arena, foe):
    await_pose(arena, foe, "windup")
    await_pose(arena, foe, "attack")
    return speed(arena, foe)


def await_things(arena, thing):
    return arena.until(lambda: things(arena, thing))


def await_hit(arena, target):
    """The next hit on someone, who is made vulnerable for it."""
    target.invulnerable, hits = False, arena.record(api.Damaged)
    return arena.until(lambda: next((hit for hit in hits if hit.target is target), None))
