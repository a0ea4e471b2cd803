"""Draws one client's view of its room onto a stage, every frame.

The less that a thing matters to the player's life, the lower it lies. From the bottom: the ground,
friends' effects and shots, scenery, one's own effects and shots, numbers, warnings, the other
figures of a fight, the own hero, and hostile shots.
"""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from torchfall.api import TILE, direction
from torchfall.client.session import Session
from torchfall.client.timeline import SHOT_DELAY_TICKS
from torchfall.client.view import Points, RoomView, Rows, place_children
from torchfall.protocol import snapshots
from torchfall.protocol.cues import Cue
from torchfall.protocol.looks import scales
from torchfall.protocol.snapshots import find
from torchfall.render import bodies, builds, markings, tiles
from torchfall.render.atlas import GLOW_RADIUS, Clip
from torchfall.render.batch import SPRITE, WHITE, Sprites, colour, joined, packed, sprites
from torchfall.render.bodies import LONG_AGO, PLAYER, Mask, Placed, grey, sides_of
from torchfall.render.camera import Camera
from torchfall.render.cue_effects import CueEffects, Feedback
from torchfall.render.display import Display
from torchfall.render.figures import Figures
from torchfall.render.fog import fog_sprites
from torchfall.render.particles import Particles
from torchfall.render.shots import Shots
from torchfall.render.sprite_cache import SpriteCache
from torchfall.render.viewport import Viewport

FADE_IN_SECONDS = 0.28
PALED, WARNING, THROUGH = (colour("#ffffff", opacity) for opacity in (0.3, 0.85, 0.55))
FLASHED, FEW_FLASHES = colour("#ffffff", 0.5), 1
"""Of an enemy that is hit. A hero, a boss and each of many only pale."""
FIGHT_LINGERS = 2.0
EARSHOT = 0.7  # of the view's width, from a camera that follows no player
FIGHT_SHADE, SHADING_RATE = 0.72, 0.5
"""In a locked room the ground and the scenery dim to this, and so fast."""
BLINKS_PER_SECOND = 14
TILE_GLOW_RADIUS = 30
CYCLE = "cycle"  # the animation of a tile that plays over its painted picture
FEW_HEROES, IN_FRONT = 12, 4096
MOST_RIMMED = 150  # more foes than this are a mass, and need no pointing out
NO_SPRITES = np.zeros(0, SPRITE)


class Hero(NamedTuple):
    """A player at this screen, where it is predicted to be and how it aims."""

    session: Session
    place: tuple[float, float]
    aim: complex


class Scene:
    """The picture of a room: its tiles, actors, shots, lights and effects."""

    def __init__(
        self,
        display: Display,
        session: Session,
        feedback: Feedback,
        play: Callable[[Path | None], object],
        sprite_cache: SpriteCache | None = None,
    ) -> None:
        self._session = session
        self.sprite_cache = sprite_cache or SpriteCache(session, display.pictures.atlas)
        self.company: list[Hero] = []
        """The other players who share this picture."""
        self.predicts = True
        """If not, as in a replay, the own hero is drawn where the server has had it."""
        self.stage, self.camera = Viewport(display), Camera()
        self.reactions = CueEffects(session, self.sprite_cache, feedback, play, self._shake)
        self.shake_strength = 1.0
        self.flashes = True
        self.show_boxes = False
        self.focus: complex | None = None
        """Where the camera is to be, if not on a player."""
        self._particles = Particles()
        self.actors: Rows = session.view.frame.actors
        self.points: Points = np.zeros((0, 2))
        """Where each of `actors` was last drawn."""
        self._room: RoomView | None = None
        self._is_restarted = False
        self.is_crowded = False
        """Then friends are drawn faintly, so that one's own hero and the enemies stand out."""
        self.is_fighting = False
        """The doors are shut, or a foe has stirred of late. One in wait does not count."""
        self.sides = sides_of(session.view, self.actors)
        self.hostile_shots = NO_SPRITES
        self.figures = Figures(self.reactions.lettering, self.reactions.numbers)
        self._motes, self._shots = builds.Motes(), Shots(self.reactions.shot_ended)
        self._stirred_at, self._shade = -LONG_AGO, 1.0
        self._entered = self._last_frame = 0.0
        self._last_scenery = 0
        self._overhangs = self._tile_lights = NO_SPRITES.copy()
        self._cycling: list[tuple[Clip, Sprites]] = []
        self._since: NDArray[np.float64] = np.zeros(0)

    def _shake(self, pixels: float) -> None:
        self.camera.shake(pixels * self.shake_strength)

    def restart(self, session: Session) -> None:
        """After a jump in time, or for another player: nothing is left of what was shown."""
        self._session = self.reactions.session = session
        self._is_restarted = True

    def _row_of(self, entity: int) -> int | None:
        row = int(self.actors["id"].searchsorted(entity))
        return row if row < len(self.actors) and self.actors["id"][row] == entity else None

    def place_of(self, entity: int) -> tuple[float, float] | None:
        row = self._row_of(entity)
        return None if row is None else (self.points.item(row, 0), self.points.item(row, 1))

    def height_of(self, entity: int) -> float:
        if (row := self._row_of(entity)) is None:
            return 0
        kind, pose = self.actors["kind"][row], self.actors["pose"][row]
        return float(self.sprite_cache.thing_top[kind] * (scales(pose) if pose else 1))

    def looping_sounds(self) -> Iterator[tuple[int, float]]:
        """Each with its volume, by how far it is from the hero or from the camera's focus."""
        view = self._session.view
        ear = self.focus or complex(*self.place_of(view.own.watching if view.own else 0) or (0, 0))
        for root, *nodes in (each for each in view.windows.values() if each[0].entity):
            for node in (each for each in nodes if each.kind == "sound"):
                if place := self.place_of(root.entity):
                    nearness = 1 - abs(complex(*place) - ear) / max(1, node.radius)
                    yield node.sound, node.volume * max(0, nearness)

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
        if room is not self._room or self._is_restarted:
            self._enter(room, now)
        self._place_actors(now, tick, [Hero(self._session, own, aim), *self.company])
        self._take_sides(room, now)
        for cue in self._new_cues():
            away = 0 if self.focus is None else abs(complex(cue.x, cue.y) - self.focus)
            self.reactions.react(cue, now, is_far=away > EARSHOT * stage.size[0])
        self._fill_layers(room, now, tick)
        stage.set_light(room.data.ambient, min(1, (now - self._entered) / FADE_IN_SECONDS))
        target = complex(*(self.place_of(watched) or own))
        if self.focus is not None:
            target, aim = self.focus, 0j
            self.camera.cut()
        size, seconds = (room.width, room.height), now - self._last_frame
        stage.look_at(*self.camera.follow(target, aim, stage.size, size, seconds))
        self._last_frame = now

    @property
    def _sessions(self) -> list[Session]:
        return [self._session, *(each.session for each in self.company)]

    def _new_cues(self) -> list[Cue]:
        """The own attacks as they are made, and the server's cues but for those attacks."""
        cues = self._session.timeline.new_cues()
        for attacks in (each.attacks for each in self._sessions):
            cues = [*attacks.cues, *(cue for cue in cues if cue.id not in attacks.claimed)]
            attacks.cues.clear()
        return cues

    def _flying(self, tick: float) -> Rows:
        rows = self._session.view.frame.shots
        for each in self._sessions:
            source = each.view.own.entity if each.view.own else 0
            rows = each.attacks.shots.shown(rows, tick, SHOT_DELAY_TICKS, source)
        return rows

    def _take_sides(self, room: RoomView, now: float) -> None:
        view, actors = self._session.view, self.actors
        company = [each.session.view for each in self.company]
        self.sides = sides = sides_of(view, actors, company)
        self.figures.is_shared = bool(company)
        self.reactions.company = {each.own.watching for each in company if each.own}
        self.reactions.friends = set(actors["id"][sides.friends].tolist())
        self.reactions.allies = set(actors["id"][sides.allies].tolist())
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

    def _bodies(self, placed: Placed, pips: markings.Pips) -> tuple[Sprites, Rows, Sprites]:
        """Their sprites and silhouettes, and the white that lies over those just hit."""
        now, reactions = placed.now, self.reactions
        is_blink = now - self._entered > 1 and int(now * BLINKS_PER_SECOND * self.flashes) % 2 == 0
        drawn, silhouettes = bodies.body_sprites(placed, self._since, is_blink)
        if pips:
            markings.hide_under_pips(placed, pips, drawn)
        if self.is_fighting or self._shade < 1:
            bodies.subdue(placed, drawn, self._shade, self._last_scenery)
        if self.is_crowded:
            drawn["colour"][self.sides.friends] = bodies.IN_A_CROWD
        bodies.apply_looks(self.actors, drawn)
        struck = (entity for entity, until in reactions.white_until.items() if until > now)
        rows = [row for row in map(self._row_of, struck) if row is not None and self.flashes]
        if not rows:
            return drawn, silhouettes, NO_SPRITES
        pale, actors = drawn.take(rows), self.actors.take(rows)
        must_be_seen = placed.cache.has_boss_bar[actors["kind"]] | (actors["layer"] == PLAYER)
        pale["frame"] = silhouettes[rows]
        pale["colour"] = np.where(must_be_seen | (len(rows) > FEW_FLASHES), PALED, FLASHED)
        return drawn, silhouettes, pale

    def _figures(self) -> Mask:
        """Who has a rim: the heroes, but for friends in a crowd, and the foes of a fight."""
        sides, own = self.sides, self._session.view.own
        has_foes = self.is_fighting and np.count_nonzero(sides.foes) <= MOST_RIMMED
        heroes = sides.own if self.is_crowded else sides.own | (self.actors["layer"] == PLAYER)
        figures = sides.foes & has_foes | heroes & bool(own and not own.actions_only)
        return figures & bodies.are_solid(self.actors)

    def _stand(
        self, placed: Placed, drawn: Sprites, silhouettes: Rows, figures: Mask
    ) -> tuple[Sprites, Sprites]:
        """What stands in the room's light, and what is drawn over everything that does.

        In a fight, that is the figures with all that they carry. Else it is a hint of the own hero.
        """
        actors, sides, reactions, rims = self.actors, self.sides, self.reactions, self.figures.rims
        stands = ~self.sprite_cache.is_flat[actors["kind"]]
        armed = (~sides.friends if self.is_crowded else stands) & bodies.are_solid(actors)
        if not self.is_fighting:
            hint, gear = (
                drawn.compress(sides.own & figures),
                bodies.held_gear(placed, armed, reactions),
            )
            hint["colour"] = np.minimum(hint["colour"], THROUGH)
            return joined(
                rims(placed, drawn, silhouettes, figures), drawn.compress(stands), gear
            ), hint
        bearers = np.where(actors["parent"], actors["parent"], actors["id"])
        raised = figures.take(actors["id"].searchsorted(bearers), mode="clip") & stands
        gear, own = bodies.held_gear(placed, armed, reactions), placed.points[sides.own, 1]
        parts = joined(rims(placed, drawn, silhouettes, figures), drawn.compress(raised), gear)
        nearness = -parts["depth"]
        for y in own.tolist():  # what has an own hero's depth is part of it, and comes last
            nearness[abs(nearness + y) < 1] += IN_FRONT
        return drawn.compress(stands & ~raised), parts.take(nearness.argsort(kind="stable"))

    def _fill_layers(self, room: RoomView, now: float, tick: float) -> None:
        view, actors, points, stage = self._session.view, self.actors, self.points, self.stage
        cache, effects, figures = self.sprite_cache, self.reactions.effects, self._figures()
        placed = Placed(actors, points, self.sides, cache, now)
        pips = markings.pips_by_bearer(actors, cache)
        drawn, silhouettes, pale = self._bodies(placed, pips)
        standing, raised = self._stand(placed, drawn, silhouettes, figures)
        if self.is_fighting and pips:
            matters = (self.sides.own | self.sides.foes).tolist()
            pips = {row: each for row, each in pips.items() if matters[row]}
        is_browsing = bool(view.kit and view.kit.prompt) and not self.is_fighting
        marks = self.figures.marks(placed, drawn, pips, figures, has_arrow=not is_browsing)
        company = [each.session.view for each in self.company]
        shots = self._shots.sprites(
            view, self._flying(tick), cache, now, tick - SHOT_DELAY_TICKS, company
        )
        self.hostile_shots = shots.hostile
        followed = {flash.follows for flash in effects.flashes}
        places = {entity: place for entity in followed if (place := self.place_of(entity))}
        low, solid, own, glowing, flares = map(packed, effects.quads(now, places))
        is_busy = self.is_crowded or self.is_fighting
        motes, halos = self._motes.sprites(view, actors, points, cache.atlas, now, is_busy)
        stage.shade_ground(self._shade)
        self._overhangs["colour"] = grey(self._shade)
        for clip, cells in self._cycling:
            cells["frame"], cells["colour"] = clip.frame(now), grey(self._shade)
        flat = [cells for _, cells in self._cycling]
        flat += [drawn.compress(cache.is_flat[actors["kind"]]), low, bodies.shadows(placed)]
        flat += [shots.shadows, shots.friendly]
        warnings = drawn.compress(bodies.hazards(placed) & self.is_fighting)
        warnings["colour"] = WARNING
        bright = [self._particles.sprites(view, self.place_of, cache, now)]
        bright += [own, shots.own, marks.texts, warnings, glowing]
        (bright if self.is_fighting else flat).append(marks.rings)
        bright += [raised, pale, marks.over_heads, shots.outlined]
        if room.data.fog:
            bright.append(fog_sprites(stage, actors, points, cache.atlas.square))
        if self.show_boxes:
            bright.append(markings.collision_boxes(actors, points, room, cache.atlas.square))
        grid = stage.scale
        stage.flat.draw(joined(*flat), grid=grid)
        stage.solid.draw(joined(self._overhangs, standing, solid, motes), sort=True, grid=grid)
        stage.bright.draw(joined(*bright), grid=grid)
        stage.lights.draw(
            joined(self._tile_lights, bodies.lights(placed), shots.lights, flares, halos)
        )

    def _enter(self, room: RoomView, now: float) -> None:
        before, self._room = self._room, room
        is_same = before is not None and before.serial == room.serial
        if self._is_restarted or not is_same:
            self._entered, self.actors = now - LONG_AGO * self._is_restarted, self.actors[:0]
            self._is_restarted = False
            self._shots.clear()
            self._particles.clear()
            self.reactions.clear()
            self.camera.cut()
        if before and is_same and np.array_equal(before.tiles, room.tiles):
            return
        self._paint(room)

    def _paint(self, room: RoomView) -> None:
        atlas, looks = self.sprite_cache.atlas, self._session.catalog.tiles
        sheets = self.sprite_cache.sprites
        art = {n: (sheets[n].pixels, sheets[n].sheet) for n in tiles.sprites_in(room.tiles, looks)}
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

    def _place_actors(self, now: float, tick: float, heroes: list[Hero]) -> None:
        actors = self._session.view.frame.actors
        points = self._session.timeline.smooth_points(actors, tick)
        if self.predicts:
            actors = actors.copy()  # the frame itself is a baseline, and may be recorded
        for session, place, aim in heroes if self.predicts else ():
            if (state := session.view.own) and state.is_free:
                mine, body = actors["id"] == state.entity, session.prediction.body
                points[mine] = place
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
            self._last_scenery = int(actors["id"].max(initial=0))
            since -= actors["id"] * 0.37 % 1
            since[self.sprite_cache.is_flat[actors["kind"]]] = 0  # in step with the tiles' cycles
        self.is_crowded = bool(np.count_nonzero(actors["layer"] == PLAYER) > FEW_HEROES)
        self.actors, self.points, self._since = actors, place_children(actors, points), since

    def close(self) -> None:
        self.stage.close()
