"""A room's actors as sprites: their bodies, shadows and lights, and what heroes hold."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from torchfall.api import Layer
from torchfall.client.view import Points, Rows, View
from torchfall.protocol import looks, snapshots
from torchfall.protocol.snapshots import SUBPIXELS, find
from torchfall.render import hands
from torchfall.render.batch import WHITE, Sprites, colour, packed, sprites
from torchfall.render.cue_effects import CueEffects
from torchfall.render.lights import light_sprites
from torchfall.render.shots import SHADOW
from torchfall.render.sprite_cache import SpriteCache

Mask = NDArray[np.bool_]
PLAYER, ENEMY = int(Layer.PLAYER), int(Layer.ENEMY)  # numpy is slow to compare with an enum
_ALIVE_OR_LOOT = int(Layer.PLAYER | Layer.ENEMY | Layer.PICKUP)
LONG_AGO, NEARLY_SOLID = 60.0, 0.9
BLINK, IN_A_CROWD, ALLY = colour("#ffffff", 0.7), colour("#b8c0e0", 0.45), colour("#98c098", 0.4)
OWN_THING, FRIENDS_THING = colour("#ffffff", 0.75), colour("#ffffff", 0.45)
ENEMY_LIGHT = 36, 0, 7, colour("#686050")  # no enemy hides in a dark corner


class Sides(NamedTuple):
    """Which actors are what to the player. `own` are the heroes that the camera follows."""

    own: Mask
    friends: Mask
    foes: Mask
    allies: Mask
    """Creatures that are no foes."""


def sides_of(view: View, actors: Rows, company: Sequence[View] = ()) -> Sides:
    """`company` are the views of the other players who share the picture."""
    own, foes = actors["id"] == (view.own.watching if view.own else 0), view.are_foes(actors)
    for each in company:
        own |= actors["id"] == (each.own.watching if each.own else 0)
        foes |= each.are_foes(actors)
    heroes, creatures = actors["layer"] == PLAYER, actors["layer"] == ENEMY
    foes &= (heroes | creatures) & ~own
    return Sides(own, heroes & ~(own | foes), foes, creatures & ~foes)


class Placed(NamedTuple):
    """The actors of one frame, where they are drawn, and their looks."""

    actors: Rows
    points: Points
    sides: Sides
    cache: SpriteCache
    now: float


def grey(shade: float) -> int:
    return 0xFF000000 | round(255 * shade) * 0x010101


def body_sprites(placed: Placed, since: Rows, is_blink: bool) -> tuple[Sprites, Rows]:
    """Row for row, and their silhouettes' frames. Each animation has played `since` then."""
    actors, points, _, cache, now = placed
    kinds, flags, children, (x, y) = (
        actors["kind"],
        actors["flags"],
        actors["parent"] != 0,
        points.T,
    )
    moving = (flags & snapshots.MOVING != 0) * cache.move
    usual = np.where(flags & snapshots.BURSTING, cache.burst, moving)
    animation = np.where(actors["state"] != 0, actors["state"], usual)
    frames, whites = cache.frames_and_silhouettes(cache.thing_sprite[kinds], animation, now - since)
    bob = cache.is_gear[kinds] * (1.5 + 1.5 * np.sin(now * 3 + actors["id"]))
    shift, depth = cache.thing_shift[kinds], y.copy()
    if children.any():
        depth[children] = y[find(actors["id"], actors["parent"][children])[0]] - 0.25
    bodies = sprites(frames, x + shift[:, 0], y + shift[:, 1] + actors["z"] / SUBPIXELS + bob)
    bodies["depth"], bodies["scale_x"] = depth, np.where(np.abs(actors["facing"]) > 90, -1, 1)
    if is_blink:
        is_safe = flags & (snapshots.SAFE | snapshots.BURSTING) == snapshots.SAFE
        bodies["colour"] = np.where(is_safe & (actors["health"] > 0), BLINK, WHITE)
    return bodies, whites


def are_solid(actors: Rows) -> Mask:
    """Through one that is not, its own rim would show."""
    poses = actors["pose"]
    return looks.opacities(poses) > NEARLY_SOLID if poses.any() else poses == 0


def apply_looks(actors: Rows, bodies: Sprites) -> None:
    """Each actor's own tint, scale, turn and opacity, on top of all else."""
    if not len(rows := np.flatnonzero(actors["tint"] | actors["pose"])):
        return
    poses, tints = actors["pose"][rows], (~actors["tint"][rows]).astype("<i4")
    factors = tints.view(np.uint8).reshape(-1, 4) / 255
    factors[:, 3] = looks.opacities(poses)
    colours = bodies["colour"][rows].view(np.uint8).reshape(-1, 4) * factors
    bodies["colour"][rows] = colours.astype(np.uint8).view("<u4")[:, 0]
    bodies["scale_x"][rows] *= looks.scales(poses)
    bodies["scale_y"][rows], bodies["angle"][rows] = looks.scales(poses), looks.turns(poses)


def subdue(placed: Placed, bodies: Sprites, shade: float, last_scenery: int) -> None:
    """Tints what matters less in a fight: scenery, allies, and what players have set down.

    What has a later id than `last_scenery` has come with the fight, and stays bright.
    """
    actors, _, sides, cache, _ = placed
    tints, is_inert = bodies["colour"], actors["layer"] & _ALIVE_OR_LOOT == 0
    is_inert &= actors["flags"] & (snapshots.PROMPTS | snapshots.HARMFUL) == 0
    is_inert &= ~cache.is_danger[actors["kind"]]
    if shade < 1:
        tints[is_inert & (actors["parent"] == 0) & (actors["id"] <= last_scenery)] = grey(shade)
        tints[sides.allies] = ALLY
    if len(rows := np.flatnonzero(is_inert * actors["master"])):
        masters = find(actors["id"], actors["master"][rows])[0]
        tints[rows[sides.own[masters]]] = OWN_THING
        tints[rows[sides.friends[masters]]] = FRIENDS_THING


def hazards(placed: Placed) -> Mask:
    """The props that hurt at a touch, or warn of a strike."""
    actors = placed.actors
    hurts = (actors["flags"] & snapshots.HARMFUL != 0) & (actors["layer"] & _ALIVE_OR_LOOT == 0)
    if len(rows := np.flatnonzero(hurts * actors["master"])):
        hurts[rows] = placed.sides.foes[find(actors["id"], actors["master"][rows])[0]]
    return np.asarray(hurts | placed.cache.is_danger[actors["kind"]])


def shadows(placed: Placed) -> Sprites:
    frames = placed.cache.thing_shadow[placed.actors["kind"]] * (placed.actors["parent"] == 0)
    x, y = placed.points[casting := frames != 0].T
    cast = sprites(frames[casting], x, y - 1, colour=SHADOW)
    if (poses := placed.actors["pose"][casting]).any():
        cast["scale_x"] = cast["scale_y"] = looks.scales(poses) * looks.opacities(poses)
    return cast


def lights(placed: Placed) -> Sprites:
    actors, points, _, cache, now = placed
    lamps = cache.thing_light[actors["kind"]]
    lamps[(actors["layer"] == ENEMY) & (lamps["radius"] == 0)] = ENEMY_LIGHT
    lamps["radius"] = np.where(cache.has_light[actors["kind"]], actors["light"], lamps["radius"])
    return light_sprites(cache.atlas.glow, lamps, points, actors["id"], now)


def held_gear(placed: Placed, holders: Mask, reactions: CueEffects) -> Sprites:
    (actors, points, _, cache, now), quads = placed, []
    holds = np.flatnonzero(holders & (actors["held"] >= 0) & (actors["layer"] == PLAYER))
    columns = (actors[name][holds].tolist() for name in ("id", "held", "facing"))
    for id, held, facing, (x, y) in zip(*columns, points[holds].tolist(), strict=True):
        thing = cache.catalog.things[held]
        if thing.gear and (sprite := cache.sprite(thing.sprite)):
            uses, when = reactions.last_use.get(id, (0, now - LONG_AGO))
            quads.append(hands.pose(sprite, thing.gear, x, y, facing, uses, now - when, now))
    return packed(quads)
