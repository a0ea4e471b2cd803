"""Poses what players hold: it turns towards the aim, swings, stabs or kicks back."""

from torchfall.api import offset
from torchfall.protocol.catalog import GearInfo
from torchfall.render.atlas import Sprite
from torchfall.render.batch import WHITE, Quad

HAND_HEIGHT = 6
"""Shots fly on the ground and are drawn this much higher, so aiming subtracts it."""
NARROWEST_SWING = 70  # a melee weapon with a smaller arc stabs
STAB, RECOIL, RETURN_SECONDS = 12.0, 4.0, 0.16


def swings(gear: GearInfo) -> bool:
    return gear.arc >= NARROWEST_SWING


def grip_distance(sprite: Sprite) -> float:
    """Far enough out that the back of the weapon clears the holder's face."""
    return max(4.0, 1 - sprite.bounds[0])


def pose(
    sprite: Sprite,
    gear: GearInfo,
    x: float,
    y: float,
    aim: float,
    uses: int,
    since: float,
    now: float,
) -> Quad:
    """`uses` counts the holder's attacks, and the last was `since` seconds ago."""
    frame, side = sprite.clip().frame(now), -1 if abs(aim) > 90 else 1
    if not gear.is_weapon:
        return frame, x + side * 7, y + 1, y - 0.5, 0, 1, 1, WHITE
    angle, distance, flip = aim, grip_distance(sprite), side
    if swings(gear):
        flip = -1 if uses % 2 else 1
        swept = min(1, since / max(gear.swing_seconds, 0.01))
        angle += flip * gear.arc * (swept - 0.5)
    else:
        distance += (STAB if gear.arc else -RECOIL) * max(0, 1 - since / RETURN_SECONDS)
    dx, dy = offset(angle, distance)
    depth = y + (0.5 if dy > distance / 3 else -0.5)
    return frame, x + dx, y + HAND_HEIGHT - 1 + dy * 0.8, depth, angle, 1, flip, WHITE
