"""Draws one client's view of its room onto a stage, every frame."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from torchfall.api import TILE, Layer, direction
from torchfall.client.session import Session
from torchfall.client.view import Points, RoomView, Rows, place_children, shot_motion
from torchfall.protocol import snapshots
from torchfall.protocol.snapshots import SUBPIXELS, find
from torchfall.render import builds, hands, tiles
from torchfall.render.atlas import GLOW_RADIUS, Clip
from torchfall.render.batch import SPRITE, WHITE, Quad, Sprites, colour, joined, packed, sprites
from torchfall.render.camera import Camera
from torchfall.render.cue_effects import CueEffects, Feedback
from torchfall.render.display import Display
from torchfall.render.markings import collision_boxes, health_bars
from torchfall.render.sprite_cache import SpriteCache
from torchfall.render.viewport import Viewport

FADE_IN_SECONDS = 0.28
SHOT_DELAY_TICKS = 2  # so that a shot is seldom drawn beyond the place where it ended
SHADOW, BLINK = colour("#0d0b16", 0.45), colour("#ffffff", 0.7)
THROUGH, COVERED_WITHIN = colour("#ffffff", 0.8), 16
BLINKS_PER_SECOND = 14
TILE_GLOW_RADIUS = 30
LONG_AGO = 60.0
MOST_SHOT_ENDS = 12
CYCLE = "cycle"  # the animation of a tile that plays over its painted picture
_PLAYER, _ENEMY = int(Layer.PLAYER), int(Layer.ENEMY)  # numpy is slow to compare with an enum
FEW_HEROES, FAINT = 12, colour("#b8c0e0", 0.45)
NO_SPRITES = np.zeros(0, SPRITE)
ENEMY_LIGHT = 36, 0, 7, colour("#686050")  # no enemy hides in a dark corner


def _light_sprites(glow: int, lights: Rows, points: Points, ids: Rows, now: float) -> Sprites:
    on = lights["radius"] > 0
    lights, points, phase = lights[on], points[on], ids[on] * 1.7
    waver = np.sin(now * 9 + phase) * 0.6 + np.sin(now * 23 + phase * 3) * 0.4
    scale = lights["radius"] * (1 + lights["flicker"] * waver) / GLOW_RADIUS
    y = points[:, 1] + lights["height"]
    return sprites(
        glow, points[:, 0], y, scale_x=scale, scale_y=scale * 0.85, colour=lights["colour"]
    )


class Scene:
    """The picture of a room: its tiles, actors, shots, lights and effects."""

    def __init__(
        self,
        display: Display,
        session: Session,
        feedback: Feedback,
        play: Callable[[Path | None], object],
    ) -> None:
        self._session = session
        self.sprite_cache = SpriteCache(session, display.pictures.atlas)
        self.stage, self.camera = Viewport(display), Camera()
        self.reactions = CueEffects(session, self.sprite_cache, feedback, play, self._shake)
        self.shake_strength = 1.0
        self.flashes = True
        self.show_boxes = False
        self.actors: Rows = session.view.frame.actors
        self.points: Points = np.zeros((0, 2))
        """Where each of `actors` was last drawn."""
        self._room: RoomView | None = None
        self.is_crowded = False
        """Then friends are drawn faintly, so that one's own hero and the enemies stand out."""
        self._motes = builds.Motes()
        self._entered = self._last_frame = 0.0
        self._overhangs = self._tile_lights = self._own_hero = np.zeros(0, SPRITE)
        self._cycling: list[tuple[Clip, Sprites]] = []
        self._since: NDArray[np.float64] = np.zeros(0)
        self._shots: tuple[Rows, Points] = np.zeros(0, np.int32), np.zeros((0, 2))

    def _shake(self, pixels: float) -> None:
        self.camera.shake(pixels * self.shake_strength)

    def place_of(self, entity: int) -> tuple[float, float] | None:
        index = int(self.actors["id"].searchsorted(entity))
        found = index < len(self.actors) and self.actors["id"][index] == entity
        return (float(self.points[index, 0]), float(self.points[index, 1])) if found else None

    def draw(
        self, now: float, tick: float, own: tuple[float, float], aim: complex, watched: int
    ) -> None:
        """`own` is the predicted place of this client's player; the camera follows `watched`."""
        room, stage = self._session.view.room, self.stage
        if room is None:
            return
        if self.sprite_cache.looks != self._session.looks:
            self.sprite_cache = SpriteCache(
                self._session, self.sprite_cache.atlas, self.sprite_cache
            )
            self.reactions.use(self.sprite_cache)
            self._paint(room)
        if room is not self._room:
            self._enter(room, now)
        for cue in self._session.timeline.new_cues():
            self.reactions.react(cue, now)
        self._place_actors(now, tick, own, aim)
        flat, solid, lights = self._actor_sprites(now)
        harmless, harmful, shot_shadows, shot_lights = self._shot_sprites(
            now, tick - SHOT_DELAY_TICKS
        )
        followed = {flash.follows for flash in self.reactions.effects.flashes}
        places = {entity: place for entity in followed if (place := self.place_of(entity))}
        low, standing, glowing, flares = self.reactions.effects.quads(now, places)
        view, atlas = self._session.view, self.sprite_cache.atlas
        motes, halos = self._motes.sprites(
            view, self.actors, self.points, atlas, now, self.is_crowded
        )
        standing += self._held_gear(now)
        over = joined(packed(glowing), harmless)
        bright = [
            over,
            self._own_hero_through(over),
            health_bars(self.actors, self.points, self.sprite_cache, self._session.view),
            harmful,
        ]
        if self.show_boxes:
            bright.append(
                collision_boxes(self.actors, self.points, room, self.sprite_cache.atlas.square)
            )
        grid = stage.scale
        for clip, cells in self._cycling:
            cells["frame"] = clip.frame(now)
        lying = *(cells for _, cells in self._cycling), flat[0], packed(low), flat[1]
        stage.flat.draw(joined(*lying, shot_shadows), grid=grid)
        stage.solid.draw(
            joined(self._overhangs, solid, packed(standing), motes), sort=True, grid=grid
        )
        stage.bright.draw(joined(*bright), grid=grid)
        stage.lights.draw(joined(self._tile_lights, lights, shot_lights, packed(flares), halos))
        stage.set_light(room.data.ambient, min(1, (now - self._entered) / FADE_IN_SECONDS))
        target = complex(*(self.place_of(watched) or own))
        size, seconds = (room.width, room.height), now - self._last_frame
        stage.look_at(*self.camera.follow(target, aim, stage.size, size, seconds))
        self._last_frame = now

    def _enter(self, room: RoomView, now: float) -> None:
        before, self._room = self._room, room
        if before is None or before.serial != room.serial:
            self._entered, self.actors = now, self.actors[:0]
            self._shots = self._shots[0][:0], self._shots[1][:0]
            self.camera.cut()
            self.reactions.effects.clear()
        elif np.array_equal(before.tiles, room.tiles):
            return
        self._paint(room)

    def _paint(self, room: RoomView) -> None:
        atlas, looks = self.sprite_cache.atlas, self._session.catalog.tiles
        art = [(sprite.pixels, sprite.sheet) for sprite in self.sprite_cache.sprites]
        painting = tiles.paint(room.tiles, looks, art, room.serial)
        self.stage.set_ground(painting.picture, tiles.MARGIN * TILE)
        strips = [
            (atlas.once(strip, (0, len(strip))), x, y, y - 1, 0, 1, 1, WHITE)
            for x, y, strip in painting.overhangs
        ]
        self._overhangs = packed(strips)
        self._cycling = []
        for number in np.unique(room.tiles).tolist():
            if (sprite := self.sprite_cache.sprite(looks[number].sprite)) and CYCLE in sprite.clips:
                (rows, columns), (x, y) = np.nonzero(room.tiles == number), sprite.sheet.anchor
                cells = sprites(0, columns * TILE + x, (rows + 1) * TILE - y)
                self._cycling.append((sprite.clips[CYCLE], cells))
        tints = np.array([colour(look.glow) for look in looks], np.uint32)[room.tiles]
        rows, columns = np.nonzero(tints & 0xFFFFFF)
        scale = TILE_GLOW_RADIUS / GLOW_RADIUS
        self._tile_lights = sprites(
            atlas.glow, (columns + 0.5) * TILE, (rows + 0.5) * TILE,
            scale_x=scale, scale_y=scale, colour=tints[rows, columns],
        )  # fmt: skip

    def _place_actors(
        self, now: float, tick: float, own: tuple[float, float], aim: complex
    ) -> None:
        session = self._session
        actors = session.view.frame.actors
        points = session.timeline.smooth_points(actors, tick)
        if (state := session.view.own) and state.is_free:
            mine, body = actors["id"] == state.entity, session.prediction.body
            points[mine] = own
            actors["facing"][mine] = direction(aim.real, aim.imag)
            motion = (body.vx != 0 or body.vy != 0) * snapshots.MOVING
            motion += (body.burst_ticks > 0) * snapshots.BURSTING
            actors["flags"][mine] = actors["flags"][mine] & snapshots.SAFE | motion
        # What is there on arrival has long been so; what turns up later starts now.
        since = np.full(len(actors), now - (0 if len(self.actors) else LONG_AGO))
        if len(self.actors):
            places, known = find(self.actors["id"], actors["id"])
            same = known & (self.actors["state_count"][places] == actors["state_count"])
            same &= (self.actors["flags"][places] ^ actors["flags"]) & snapshots.BURSTING == 0
            since[same] = self._since[places[same]]
        else:
            since -= actors["id"] * 0.37 % 1
            since[self.sprite_cache.is_flat[actors["kind"]]] = 0  # in step with the tiles' cycles
        self.is_crowded = bool(np.count_nonzero(actors["layer"] == _PLAYER) > FEW_HEROES)
        self.actors, self.points, self._since = actors, place_children(actors, points), since

    def _actor_sprites(self, now: float) -> tuple[tuple[Sprites, Sprites], Sprites, Sprites]:
        """What lies flat and the shadows; what stands; and the lights."""
        actors, sprite_cache, (x, y) = self.actors, self.sprite_cache, self.points.T
        kinds, flags, children = actors["kind"], actors["flags"], actors["parent"] != 0
        usual = np.where(
            flags & snapshots.BURSTING,
            sprite_cache.burst,
            (flags & snapshots.MOVING != 0) * sprite_cache.move,
        )
        animation = np.where(actors["state"] != 0, actors["state"], usual)
        struck = [
            e for e, until in self.reactions.white_until.items() if until > now and self.flashes
        ]
        white = find(np.sort(struck), actors["id"])[1] if struck else False
        frames = sprite_cache.frames(
            sprite_cache.thing_sprite[kinds], animation, now - self._since, white
        )
        lift = actors["z"] / SUBPIXELS + sprite_cache.is_gear[kinds] * (
            1.5 + 1.5 * np.sin(now * 3 + actors["id"])
        )
        shift, depth = sprite_cache.thing_shift[kinds], y.copy()
        if children.any():
            depth[children] = y[find(actors["id"], actors["parent"][children])[0]] - 0.25
        blinking = (flags & (snapshots.SAFE | snapshots.BURSTING) == snapshots.SAFE) & (
            actors["health"] > 0
        )
        blinking &= now - self._entered > 1 and int(now * BLINKS_PER_SECOND * self.flashes) % 2 == 0
        bodies = sprites(
            frames, x + shift[:, 0], y + shift[:, 1] + lift, depth=depth,
            scale_x=np.where(np.abs(actors["facing"]) > 90, -1, 1),
            colour=np.where(blinking, BLINK, WHITE),
        )  # fmt: skip
        own = self._session.view.own
        if self.is_crowded:
            bodies["colour"][self._are_faint()] = FAINT
        flat, self._own_hero = (
            sprite_cache.is_flat[kinds],
            bodies[actors["id"] == (own and own.entity)],
        )
        shadows = sprites(sprite_cache.thing_shadow[kinds] * ~children, x, y - 1, colour=SHADOW)
        lamps = sprite_cache.thing_light[kinds]
        lamps[(actors["layer"] == _ENEMY) & (lamps["radius"] == 0)] = ENEMY_LIGHT
        lamps["radius"] = np.where(sprite_cache.has_light[kinds], actors["light"], lamps["radius"])
        lights = _light_sprites(sprite_cache.atlas.glow, lamps, self.points, actors["id"], now)
        return (bodies[flat], shadows[shadows["frame"] != 0]), bodies[~flat], lights

    def _are_faint(self) -> NDArray[np.bool_]:
        view, actors = self._session.view, self.actors
        others = actors["id"] != (view.own.watching if view.own else 0)
        return np.asarray((actors["layer"] == _PLAYER) & others & ~view.are_foes(actors))

    def _own_hero_through(self, over: Sprites) -> Sprites:
        """It is drawn once more, above any shots and effects that would hide it."""
        hero = self._own_hero
        if len(hero) and len(over):
            gaps = np.hypot(over["x"] - hero["x"], over["y"] - hero["y"] - hands.HAND_HEIGHT)
            if gaps.min() < COVERED_WITHIN:
                hero["colour"] = THROUGH
                return hero
        return hero[:0]

    def _held_gear(self, now: float) -> list[Quad]:
        actors, quads = self.actors, []
        shown = (actors["held"] >= 0) & (actors["layer"] == _PLAYER)
        holds = np.flatnonzero(shown & ~self._are_faint() if self.is_crowded else shown)
        columns = (actors[name][holds].tolist() for name in ("id", "held", "facing"))
        for id, held, facing, (x, y) in zip(*columns, self.points[holds].tolist(), strict=True):
            thing = self._session.catalog.things[held]
            if thing.gear and (sprite := self.sprite_cache.sprite(thing.sprite)):
                uses, when = self.reactions.last_use.get(id, (0, now - LONG_AGO))
                quads.append(hands.pose(sprite, thing.gear, x, y, facing, uses, now - when, now))
        return quads

    def _shot_sprites(self, now: float, tick: float) -> tuple[Sprites, ...]:
        """The harmless shots, the harmful ones, their shadows and their lights."""
        shots, sprite_cache = self._session.view.frame.shots, self.sprite_cache
        if not (len(shots) or len(self._shots[0])):
            return (NO_SPRITES,) * 4
        points, velocities = shot_motion(shots, tick)
        moving = velocities.any(axis=1)  # one that only lies there goes out quietly
        (ids, last_points), self._shots = self._shots, (shots["id"][moving], points[moving])
        for x, y in last_points[~find(shots["id"], ids)[1]][:MOST_SHOT_ENDS].tolist():
            self.reactions.shot_ended(now, x, y)
        frames = sprite_cache.frames(
            sprite_cache.shot_sprite[shots["kind"]], 0, now + shots["id"] * 0.13
        )
        angles = np.degrees(np.arctan2(velocities[:, 1], velocities[:, 0]))
        x, y = points.T
        view, scale = self._session.view, builds.shot_scales(shots, sprite_cache.shot_size)
        harmful = view.are_harmful(shots)
        tints = builds.shot_colours(shots, harmful, view.own.entity if view.own else 0)
        drawn = sprites(
            frames,
            x,
            y + hands.HAND_HEIGHT,
            angle=angles,
            scale_x=scale,
            scale_y=scale,
            colour=tints,
        )
        return (
            drawn[~harmful],
            drawn[harmful],
            sprites(sprite_cache.shot_shadow, x[moving], y[moving] - 1, colour=SHADOW),
            _light_sprites(
                sprite_cache.atlas.glow,
                sprite_cache.shot_light[shots["kind"]],
                points,
                shots["id"],
                now,
            ),
        )

    def close(self) -> None:
        self.stage.close()
