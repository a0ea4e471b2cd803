"""Draws one client's view of its room onto a stage, every frame."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from torchfall.api import TILE, Layer, direction
from torchfall.client.session import Session
from torchfall.client.view import Points, RoomView, Rows, place_children
from torchfall.protocol import snapshots
from torchfall.protocol.snapshots import SUBPIXELS, find
from torchfall.render import builds, hands, markings, tiles
from torchfall.render.atlas import GLOW_RADIUS, Clip
from torchfall.render.batch import WHITE, Quad, Sprites, colour, joined, packed, sprites
from torchfall.render.camera import Camera
from torchfall.render.cue_effects import CueEffects, Feedback
from torchfall.render.display import Display
from torchfall.render.figures import NO_SPRITES, Figures, Mask, sides_of
from torchfall.render.lights import light_sprites
from torchfall.render.shots import SHADOW, Shots
from torchfall.render.sprite_cache import SpriteCache
from torchfall.render.viewport import Viewport

FADE_IN_SECONDS = 0.28
SHOT_DELAY_TICKS = 2  # so that a shot is seldom drawn beyond the place where it ended
BLINK, PALED = colour("#ffffff", 0.7), colour("#ffffff", 0.3)
FRIENDS_THING, WARNING = colour("#ffffff", 0.45), colour("#ffffff", 0.7)
FIGHT_LINGERS = 2.0
FIGHT_SHADE, SHADING_RATE = 0.72, 0.5
"""In a locked room the ground and the scenery dim to this, and so fast."""
OWN_THING, ALLY = colour("#ffffff", 0.8), colour("#98c098")
BODY_WIDTH, MOST_AVOIDED = 14, 60
BLINKS_PER_SECOND = 14
TILE_GLOW_RADIUS = 30
LONG_AGO = 60.0
CYCLE = "cycle"  # the animation of a tile that plays over its painted picture
_PLAYER, _ENEMY = int(Layer.PLAYER), int(Layer.ENEMY)  # numpy is slow to compare with an enum
_ALIVE_OR_LOOT = int(Layer.PLAYER | Layer.ENEMY | Layer.PICKUP)
FEW_HEROES, FAINT = 12, colour("#b8c0e0", 0.45)
ENEMY_LIGHT = 36, 0, 7, colour("#686050")  # no enemy hides in a dark corner


def _grey(shade: float) -> int:
    return 0xFF000000 | round(255 * shade) * 0x010101


class Bodies(NamedTuple):
    """The actors as sprites, row for row."""

    sprites: Sprites
    silhouettes: Rows
    paled: Mask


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
        self.is_fighting = False
        """The doors are shut, or a foe has stirred of late. One in wait does not count."""
        self.sides = sides_of(session.view, self.actors)
        self.hostile_shots = NO_SPRITES
        self.figures = Figures(self.reactions.lettering)
        self._motes, self._shots = builds.Motes(), Shots(self.reactions.shot_ended)
        self._stirred_at, self._shade = -LONG_AGO, 1.0
        self._entered = self._last_frame = 0.0
        self._overhangs = self._tile_lights = NO_SPRITES.copy()
        self._cycling: list[tuple[Clip, Sprites]] = []
        self._since: NDArray[np.float64] = np.zeros(0)

    def _shake(self, pixels: float) -> None:
        self.camera.shake(pixels * self.shake_strength)

    def _row_of(self, entity: int) -> int | None:
        row = int(self.actors["id"].searchsorted(entity))
        return row if row < len(self.actors) and self.actors["id"][row] == entity else None

    def place_of(self, entity: int) -> tuple[float, float] | None:
        row = self._row_of(entity)
        return None if row is None else (self.points.item(row, 0), self.points.item(row, 1))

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
        self._place_actors(now, tick, own, aim)
        self._take_sides(room, now)
        for cue in self._session.timeline.new_cues():
            self.reactions.react(cue, now)
        self._fill_layers(room, now, tick)
        stage.set_light(room.data.ambient, min(1, (now - self._entered) / FADE_IN_SECONDS))
        target = complex(*(self.place_of(watched) or own))
        size, seconds = (room.width, room.height), now - self._last_frame
        stage.look_at(*self.camera.follow(target, aim, stage.size, size, seconds))
        self._last_frame = now

    def _take_sides(self, room: RoomView, now: float) -> None:
        view, actors = self._session.view, self.actors
        self.sides = sides = sides_of(view, actors)
        self.reactions.friends = set(actors["id"][sides.friends].tolist())
        self.figures.follow(view)
        stirring = (actors["flags"] & snapshots.MOVING != 0) | (
            actors["health"] < actors["max_health"]
        )
        if (stirring & sides.foes).any():
            self._stirred_at = now
        has_stirred = now < self._stirred_at + FIGHT_LINGERS and bool(sides.foes.any())
        self.is_fighting = room.data.locked or has_stirred
        step = SHADING_RATE * (now - self._last_frame) * (-1 if room.data.locked else 1)
        self._shade = min(1, max(FIGHT_SHADE, self._shade + step))

    def _fill_layers(self, room: RoomView, now: float, tick: float) -> None:
        """The less that a thing matters to the player's life, the lower it lies."""
        view, actors, points, sides = self._session.view, self.actors, self.points, self.sides
        cache, reactions, stage = self.sprite_cache, self.reactions, self.stage
        pips = markings.pips_by_bearer(actors, cache)
        bodies, silhouettes, paled = self._bodies(now, pips)
        shots = self._shots.sprites(view, cache, now, tick - SHOT_DELAY_TICKS)
        self.hostile_shots = shots.hostile
        followed = {flash.follows for flash in reactions.effects.flashes}
        places = {entity: place for entity in followed if (place := self.place_of(entity))}
        effects = reactions.effects.quads(now, places)
        is_busy = self.is_crowded or self.is_fighting
        motes, halos = self._motes.sprites(view, actors, points, cache.atlas, now, is_busy)
        friends = sides.friends & (not self.is_crowded)
        foes = sides.foes & self.is_fighting
        rims, again = self.figures.outlined(actors, bodies, silhouettes, friends, foes)
        rings, own_ring, texts, over_heads = self._marks(bodies, pips, friends | foes, now)
        stage.shade_ground(self._shade)
        self._overhangs["colour"] = _grey(self._shade)
        for clip, cells in self._cycling:
            cells["frame"], cells["colour"] = clip.frame(now), _grey(self._shade)
        flat, cycling = cache.is_flat[actors["kind"]], (cells for _, cells in self._cycling)
        lying = *cycling, bodies.compress(flat), packed(effects.flat), self._shadows()
        stage.flat.draw(joined(*lying, shots.shadows, shots.friendly, rings), grid=stage.scale)
        gear = self._held_gear(now, ~sides.friends | friends)
        standing = rims, bodies.compress(~flat), packed(effects.solid + gear)
        stage.solid.draw(joined(self._overhangs, *standing, motes), sort=True, grid=stage.scale)
        warnings, pale = bodies.compress(cache.is_danger[actors["kind"]]), bodies.compress(paled)
        warnings["colour"], pale["frame"], pale["colour"] = WARNING, silhouettes[paled], PALED
        bright = [packed(effects.own), shots.own, texts, warnings, again, packed(effects.bright)]
        if view.own and not view.own.actions_only:
            held = packed(self._held_gear(now, sides.own))
            bright += [own_ring, self.figures.own_hero(bodies, silhouettes, sides.own, held)]
        bright += [pale, over_heads, shots.hostile]
        if self.show_boxes:
            bright.append(markings.collision_boxes(actors, points, room, cache.atlas.square))
        stage.bright.draw(joined(*bright), grid=stage.scale)
        lights = self._tile_lights, self._lights(now), shots.lights, packed(effects.lights), halos
        stage.lights.draw(joined(*lights))

    def _marks(
        self, bodies: Sprites, pips: dict[int, dict[int, int]], marked: Mask, now: float
    ) -> tuple[Sprites, Sprites, Sprites, Sprites]:
        """Friends' rings; the own ring; pips and numbers; and all else that stands over heads."""
        actors, points, sides, cache = self.actors, self.points, self.sides, self.sprite_cache
        own, heights = self._session.view.own, cache.thing_top[actors["kind"]]
        tops, is_told = bodies["y"] + heights, sides.own | sides.foes
        shown = {row: each for row, each in pips.items() if is_told[row]}
        over = [markings.health_bars(actors, points, tops, sides, cache)]
        texts, taken = markings.pip_rows(shown, points, tops, cache)
        if (numbers := self.reactions.numbers).shown:
            rows = np.flatnonzero(marked | sides.own)[:MOST_AVOIDED]
            columns = bodies["y"][rows].tolist(), points[rows, 0].tolist(), heights[rows].tolist()
            taken += [(y, x, BODY_WIDTH, high) for y, x, high in zip(*columns, strict=True)]
            texts = joined(texts, packed(numbers.quads(now, taken)))
        tops[list(shown)] += markings.PIP_ROW + markings.BAR_GAP
        if sides.allies.any():
            over.append(markings.hearts(points, tops, sides.allies, self.reactions.lettering.heart))
        heroes = marked & (actors["layer"] == _PLAYER)
        is_own = sides.own & bool(own and not own.actions_only)
        rings, own_ring, plates = self.figures.rings_and_marks(
            actors, points, tops, heroes, is_own, cache, now
        )
        return rings, own_ring, texts, joined(*over, plates)

    def _enter(self, room: RoomView, now: float) -> None:
        before, self._room = self._room, room
        if before is None or before.serial != room.serial:
            self._entered, self.actors = now, self.actors[:0]
            self._shots.clear()
            self.reactions.numbers.shown.clear()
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
        self._overhangs = packed(strips).copy()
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

    def _bodies(self, now: float, pips: dict[int, dict[int, int]]) -> Bodies:
        actors, sprite_cache, (x, y) = self.actors, self.sprite_cache, self.points.T
        kinds, flags, children = actors["kind"], actors["flags"], actors["parent"] != 0
        usual = np.where(
            flags & snapshots.BURSTING,
            sprite_cache.burst,
            (flags & snapshots.MOVING != 0) * sprite_cache.move,
        )
        animation = np.where(actors["state"] != 0, actors["state"], usual)
        frames, silhouettes = sprite_cache.frames_and_silhouettes(
            sprite_cache.thing_sprite[kinds], animation, now - self._since
        )
        paled = np.zeros(len(actors), np.bool_)
        for entity, until in self.reactions.white_until.items() if self.flashes else ():
            if until > now and (row := self._row_of(entity)) is not None:
                paled[row] = entity in self.reactions.faint_flashes
                frames[row] = frames[row] if paled[row] else silhouettes[row]
        if pips:  # of several statuses on one body, only the pips can be told apart
            frames[[row for each in pips.values() if len(each) > 1 for row in each.values()]] = 0
            frames[sprite_cache.is_only_a_pip[kinds] & children] = 0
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
        self._subdue(bodies)
        return Bodies(bodies, silhouettes, paled)

    def _subdue(self, bodies: Sprites) -> None:
        """Tints what matters less in a fight: scenery, allies, and what players have set down."""
        actors, sides, tints = self.actors, self.sides, bodies["colour"]
        is_inert = actors["layer"] & _ALIVE_OR_LOOT == 0
        is_inert &= actors["flags"] & (snapshots.PROMPTS | snapshots.HARMFUL) == 0
        is_inert &= ~self.sprite_cache.is_danger[actors["kind"]]
        if self._shade < 1:
            tints[is_inert & (actors["parent"] == 0)] = _grey(self._shade)
            tints[sides.allies] = ALLY
        if self.is_crowded:
            tints[sides.friends] = FAINT
        if self.is_fighting and (own := self._session.view.own) and actors["master"].any():
            tints[is_inert & (actors["master"] == own.watching)] = OWN_THING
            theirs = find(actors["id"][sides.friends], actors["master"])[1]
            tints[is_inert & theirs] = FRIENDS_THING

    def _shadows(self) -> Sprites:
        frames = self.sprite_cache.thing_shadow[self.actors["kind"]] * (self.actors["parent"] == 0)
        x, y = self.points[frames != 0].T
        return sprites(frames[frames != 0], x, y - 1, colour=SHADOW)

    def _lights(self, now: float) -> Sprites:
        actors, sprite_cache, kinds = self.actors, self.sprite_cache, self.actors["kind"]
        lamps = sprite_cache.thing_light[kinds]
        lamps[(actors["layer"] == _ENEMY) & (lamps["radius"] == 0)] = ENEMY_LIGHT
        lamps["radius"] = np.where(sprite_cache.has_light[kinds], actors["light"], lamps["radius"])
        return light_sprites(sprite_cache.atlas.glow, lamps, self.points, actors["id"], now)

    def _held_gear(self, now: float, holders: Mask) -> list[Quad]:
        actors, quads = self.actors, []
        holds = np.flatnonzero(holders & (actors["held"] >= 0) & (actors["layer"] == _PLAYER))
        columns = (actors[name][holds].tolist() for name in ("id", "held", "facing"))
        for id, held, facing, (x, y) in zip(*columns, self.points[holds].tolist(), strict=True):
            thing = self._session.catalog.things[held]
            if thing.gear and (sprite := self.sprite_cache.sprite(thing.sprite)):
                uses, when = self.reactions.last_use.get(id, (0, now - LONG_AGO))
                quads.append(hands.pose(sprite, thing.gear, x, y, facing, uses, now - when, now))
        return quads

    def close(self) -> None:
        self.stage.close()
