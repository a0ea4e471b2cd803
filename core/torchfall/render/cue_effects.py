"""Turns the server's cues into effects, sounds and shake."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from torchfall.api import offset
from torchfall.client.session import Session
from torchfall.protocol.cues import Cue, CueKind, HitStrength
from torchfall.render.atlas import Sprite
from torchfall.render.effects import Effects, Whose
from torchfall.render.hands import HAND_HEIGHT, grip_distance, swings
from torchfall.render.lettering import Lettering
from torchfall.render.numbers import Numbers, NumberStyle
from torchfall.render.sprite_cache import SpriteCache

FLASH_SECONDS = 0.07
CALM_SECONDS = 0.25  # between flashes of one target, so that it can be seen under any hail of hits
BOSS_CALM_SECONDS = 0.5  # as its wind-up must be seen, and the hail on it never ends
SPARK_SECONDS = 0.12  # between the sparks and sounds of hits that make nothing flash
PING_SECONDS = 3
SHORT_SOUND_BYTES, MOST_SHORT_SOUNDS = 100_000, 256
DEATH_SHAKE, HURT_SHAKE, BOSS_SHAKE = 1.2, 4, 8
HIT_SPECKS, DEATH_SPECKS, BOSS_SPECKS = 4, 10, 40
PLAIN_HIT, WEAK_HIT = NumberStyle("{}", "#ffffff", 1), NumberStyle("{}!", "#ffc73d", 2)
CRITICAL_HIT = NumberStyle("{}!!", "#f58c28", 3)
REACTION_SECONDS = 2.5
_FOR_ALL = CueKind.PING, CueKind.TELEGRAPH, CueKind.DEATH
RING_RADIUS = 16  # of the sprites of a blast and a pull
RESISTED_HIT = NumberStyle("({})", "#8790ad")
HURT, HEALED = NumberStyle("-{}", "#ff9488"), NumberStyle("+{}", "#a5d95f")


@dataclass(frozen=True)
class Feedback:
    """The ids of what is shown and played for things that happen in every game."""

    spark: str = ""
    shot_end: str = ""
    dust: str = ""
    healing: str = ""
    alert: str = ""
    ping: str = ""
    arc: str = ""
    blast: str = ""
    pull: str = ""
    hit_sound: str = ""
    weak_sound: str = ""
    resisted_sound: str = ""
    hurt_sound: str = ""
    heal_sound: str = ""
    burst_sound: str = ""
    alert_sound: str = ""
    refused_sound: str = ""
    ping_sound: str = ""


@dataclass
class Reacted:
    """How often a reaction has come about of late, and whether two players have made it."""

    count: int = 0
    when: float = 0
    is_joint: bool = False


class CueEffects:
    """Plays each cue, and keeps the effects that are running."""

    def __init__(
        self, session: Session, sprite_cache: SpriteCache, feedback: Feedback,
        play: Callable[[Path | None], object], shake: Callable[[float], object],
    ) -> None:  # fmt: skip
        self.session, self.feedback = session, feedback
        self._play, self._shake_view = play, shake
        self.use(sprite_cache)
        self.effects = Effects(sprite_cache.atlas)
        self.lettering = Lettering(sprite_cache.atlas)
        self.numbers = Numbers(self.lettering)
        self.reacted: dict[int, Reacted] = {}
        """By the reaction's number."""
        self.friends: set[int] = set()
        """The other players on the same side, whose doings are shown faintly."""
        self.company: set[int] = set()
        """The other players who share the picture, whose doings are shown as one's own."""
        self.allies: set[int] = set()
        """The creatures on that side, whose effects are as faint."""
        self._is_heard = True
        self.white_until: dict[int, float] = {}
        self.last_use: dict[int, tuple[int, float]] = {}
        """For each player, how many attacks it has made, and when the last one was."""
        self.hurt_at = self._sparked_at = -1e9

    def clear(self) -> None:
        self.numbers.shown.clear()
        self.effects.clear()

    def use(self, sprite_cache: SpriteCache) -> None:
        self._sprite_cache = sprite_cache
        self._sounds = {info.id: number for number, info in enumerate(sprite_cache.catalog.sounds)}

    def sound_path(self, sound: int | str) -> Path | None:
        number = self._sounds.get(sound, -1) if isinstance(sound, str) else sound
        return (
            self.session.downloads.found(self.session.catalog.sounds[number])
            if number >= 0
            else None
        )

    def short_sounds(self) -> list[Path | None]:
        session = self.session
        short = [each for each in session.catalog.sounds if each.size <= SHORT_SOUND_BYTES]
        return [session.downloads.found(each) for each in short[:MOST_SHORT_SOUNDS]]

    def _sound(self, sound: int | str) -> None:
        if self._is_heard:
            self._play(self.sound_path(sound))

    def _shake(self, pixels: float) -> None:
        if self._is_heard:
            self._shake_view(pixels)

    def _show(self, name: str, now: float, x: float, y: float, **more: float) -> None:
        self.effects.flash(self._sprite_cache.named(name), now, x, y, **more)

    def shot_ended(self, now: float, x: float, y: float) -> None:
        self.effects.whose = Whose.OWN
        self._show(self.feedback.shot_end, now, x, y + HAND_HEIGHT)

    def _whose(self, cue: Cue) -> Whose:
        own = self.session.view.own
        if cue.kind in _FOR_ALL or not own:
            return Whose.OTHER
        if cue.by == own.watching or cue.by in self.company:
            return Whose.OWN
        return Whose.FRIEND if cue.by in self.friends or cue.by in self.allies else Whose.OTHER

    def react(self, cue: Cue, now: float, *, is_far: bool = False) -> None:
        """One that `is_far` from the camera makes no sound or shake, unless it is the player's."""
        view, feedback = self.session.view, self.feedback
        own = cue.entity in self.company or bool(view.own and cue.entity == view.own.entity)
        self._is_heard = own or not is_far or cue.kind == CueKind.PING
        thing = view.thing(cue.thing)
        sprite = self._sprite_cache.sprite(thing.sprite) if thing else None
        top = sprite.bounds[3] if sprite else 16
        self.effects.whose = self._whose(cue)
        match cue.kind:
            case CueKind.EFFECT:
                x, y = (0, 0) if cue.entity in view.frame.actors["id"] else (cue.x, cue.y)
                follows = 0 if x or y else cue.entity
                effect = self._sprite_cache.sprite(cue.sprite)
                self.effects.flash(
                    effect, now, x, y + HAND_HEIGHT, follows=follows, angle=cue.angle
                )
                self._sound(cue.sound)
                self._shake(0 if cue.by in self.friends else cue.amount)
            case CueKind.HIT if thing and sprite:
                self._hit(cue, sprite, own, now)
            case CueKind.HEAL:
                self._show(feedback.healing, now, 0, HAND_HEIGHT, follows=cue.entity)
                if cue.entity not in self.friends or self.effects.whose is Whose.OWN:
                    self.numbers.add(cue.entity, cue.amount, HEALED, now, (cue.x, cue.y + top))
                self._sound(feedback.heal_sound)
            case CueKind.DEATH if thing and sprite:
                self.effects.corpse(sprite, now, cue.x, cue.y, -1 if abs(cue.angle) > 90 else 1)
                specks = BOSS_SPECKS if thing.boss else DEATH_SPECKS
                self.effects.burst(sprite, specks, now, cue.x, cue.y, 0, 180)
                self._sound(thing.death_sound)
                self._shake(BOSS_SHAKE if thing.boss else DEATH_SHAKE)
            case CueKind.USE if sprite:
                self._use(cue, sprite, now)
            case CueKind.TELEGRAPH:
                self._show(feedback.alert, now, 0, top + 2, follows=cue.entity)
                self._sound(feedback.alert_sound)
            case CueKind.BURST:
                self._show(feedback.dust, now, cue.x, cue.y + 2)
                self._sound(feedback.burst_sound)
            case CueKind.REFUSED if own:
                self._sound(feedback.refused_sound)
            case CueKind.BEAM if segment := self._sprite_cache.sprite(cue.sprite):
                self.effects.beam(segment, now, cue.x, cue.y + HAND_HEIGHT, cue.angle, cue.amount)
            case CueKind.ARC if segment := self._sprite_cache.named(feedback.arc):
                self.effects.beam(segment, now, cue.x, cue.y + HAND_HEIGHT, cue.angle, cue.amount)
            case CueKind.BLAST | CueKind.PULL:
                ring, scale = (
                    feedback.blast if cue.kind == CueKind.BLAST else feedback.pull,
                    cue.amount / RING_RADIUS,
                )
                self._show(
                    ring, now, cue.x, cue.y + HAND_HEIGHT, scale_x=scale, scale_y=scale * 0.8
                )
            case CueKind.REACTION if 0 <= cue.detail < len(view.catalog.reactions):
                old = self.reacted.get(cue.detail)
                old = old if old and now < old.when + REACTION_SECONDS else Reacted()
                self.reacted[cue.detail] = Reacted(
                    old.count + 1, now, old.is_joint or bool(cue.amount)
                )
            case CueKind.PING:
                self._ping(cue, now)

    def _hit(self, cue: Cue, sprite: Sprite, own: bool, now: float) -> None:
        feedback, thing = self.feedback, self.session.catalog.things[cue.thing]
        self.white_until = {
            e: t for e, t in self.white_until.items() if t > now - BOSS_CALM_SECONDS
        }
        style, sound = PLAIN_HIT, feedback.hit_sound
        if thing.hero:
            style, sound = HURT, feedback.hurt_sound
        elif cue.detail == HitStrength.CRITICAL:
            style, sound = CRITICAL_HIT, feedback.weak_sound
        elif cue.detail == HitStrength.WEAK:
            style, sound = WEAK_HIT, feedback.weak_sound
        elif cue.detail == HitStrength.RESISTED:
            style, sound = RESISTED_HIT, feedback.resisted_sound
        heard = thing.hurt_sound if thing.hurt_sound >= 0 else sound
        is_a_friends = cue.by in self.friends and not thing.hero
        if cue.amount and thing.hurt_sound < 0 and not (is_a_friends or cue.entity in self.friends):
            self.numbers.add(cue.entity, cue.amount, style, now, (cue.x, cue.y + sprite.bounds[3]))
        calm = BOSS_CALM_SECONDS if thing.boss_bar else CALM_SECONDS
        if own or not (is_a_friends or now < self.white_until.get(cue.entity, -math.inf) + calm):
            self.white_until[cue.entity] = now + FLASH_SECONDS
            self.effects.burst(sprite, HIT_SPECKS, now, cue.x, cue.y, cue.angle, 50)
        elif now < self._sparked_at + SPARK_SECONDS:
            return
        self._sparked_at = now
        self._show(feedback.spark, now, cue.x, cue.y + HAND_HEIGHT, angle=cue.id * 90)
        self._sound(heard)
        if own:
            self.hurt_at = now
            self._shake(HURT_SHAKE)

    def _use(self, cue: Cue, held: Sprite, now: float) -> None:
        gear = self.session.catalog.things[cue.thing].gear
        if gear is None:
            return
        if gear.is_weapon:
            self.last_use[cue.entity] = cue.detail, now
        self._sound(gear.sound)
        effect = self._sprite_cache.sprite(gear.effect)
        muzzle = grip_distance(held) + held.bounds[2] - 3 if gear.shot_speed else 0
        dx, dy = offset(cue.angle, muzzle)
        flip = -1 if swings(gear) and cue.detail % 2 == 0 else 1
        scale = min(max(cue.amount / 100, 0.3), 3) if gear.arc else 1
        x, y, angle = dx, dy + HAND_HEIGHT - 1, cue.angle
        self.effects.flash(
            effect, now, x, y, follows=cue.entity, angle=angle, scale_x=scale, scale_y=flip * scale
        )

    def _ping(self, cue: Cue, now: float) -> None:
        if marker := self._sprite_cache.named(self.feedback.ping):
            self.effects.flash(
                marker, now, cue.x, cue.y + HAND_HEIGHT - marker.bounds[1], seconds=PING_SECONDS
            )
        self._sound(self.feedback.ping_sound)
