"""What the aims of fights bring into a room: a thief, a lantern, a circle, and a glimmer."""

import math

from torchfall.api import BotHint, Box, Damage, Enemy, Entity, HitBox, Layer, Light, Prop, Script
from torchfall_dungeon.aims import CIRCLE_RADIUS, LANTERN_HITS

LANTERN_MERCY_SECONDS = 1
STARTLED_WITHIN, RUN_SECONDS, PANT_SECONDS, BOLTHOLES = 90, 2.2, 0.9, 6


def scurry(self: Entity) -> Script:
    """It must stop for breath after each run, so that a slow hero can catch it too."""
    while True:
        yield self.wait(0.1)
        hunter = self.nearest_player()
        if hunter and self.distance_to(hunter) < STARTLED_WITHIN:
            yield self.wait(0.2, animation="windup")
            holes, danger = (
                self.random.choices(self.room.open_points(), k=BOLTHOLES),
                (hunter.x, hunter.y),
            )
            yield self.walk_to(
                *max(holes, key=lambda at: math.dist(at, danger)), seconds=RUN_SECONDS
            )
            yield self.wait(PANT_SECONDS, animation="attack")


def chip(lantern: Entity, hit: Damage) -> None:
    """Any enemy's blow counts as one, so that it is as hard to guard on every floor."""
    if hit.target is not lantern:
        return
    hit.cancelled, now = True, lantern.game.time
    is_a_foes = (
        hit.source is not None
        and hit.source.team != lantern.team
        and hit.source.layer == Layer.ENEMY
    )
    if is_a_foes and now >= lantern.data.get("safe_until", 0):
        lantern.data["safe_until"] = now + LANTERN_MERCY_SECONDS
        lantern.data["hits"] = lantern.data.get("hits", 0) + 1
        lantern.effect("base:blocked", "base:shatter")
        if lantern.data["hits"] * 2 >= LANTERN_HITS:
            lantern.animate("cracked")


THIEF = Enemy(
    "wick_thief",
    sprite="wick_thief",
    description="Runs from you with a sack of stolen candles, and must stop for breath.",
    tags=("quarry",),
    health=110,
    speed=105,
    touch_damage=0,
    threat=6,
    weak_to="frost",
    resists="fire",
    behaviour=scurry,
    death_sound="coin",
    components=(BotHint(do="attack"), Light(radius=44, colour="#806030", flicker=0.1)),
)
PROPS = (
    Prop(
        "last_lantern",
        sprite="last_lantern",
        health=1000,
        tags=("unlisted",),
        on={Damage: chip},
        components=(HitBox(box=Box(14, 18, y=4)), Light(radius=96, colour="#a08040", flicker=0.05)),
    ),
    Prop(
        "holding_circle",
        sprite="holding_circle",
        flat=True,
        tags=("unlisted",),
        components=(
            BotHint(do="stand", reach=CIRCLE_RADIUS - 6),
            Light(radius=64, colour="#305860", height=0),
        ),
    ),
    Prop(
        "glimmer",
        sprite="",
        tags=("unlisted",),
        components=(Light(radius=30, colour="#686080", height=4),),
    ),
)
