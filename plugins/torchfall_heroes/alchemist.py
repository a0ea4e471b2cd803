"""The alchemist, who makes reactions alone, turns them into coins, and coins into poison."""

import math
from collections.abc import Callable
from typing import NamedTuple

from torchfall.api import (
    Ability,
    Collider,
    Damage,
    Entity,
    HeroClass,
    HudWidget,
    Layer,
    Lifetime,
    Light,
    Player,
    Prop,
    Reacted,
    Script,
    tr,
)
from torchfall_heroes.body import BODY
from torchfall_heroes.quarry import is_dealt_by

HEALTH, BREW_COOLDOWN, POOL_DAMAGE = 85, 4, 2  # each brew's ailment lasts until the next
COINS_A_ROOM, COINS_PER_PERCENT, MOST_PERCENT = 3, 2, 60
POOL_RADIUS, POOL_SECONDS, PULSE_SECONDS = 26, 2.9, 0.5
FLIGHT_SECONDS, LONGEST_THROW, FRICTION, LIFT = 0.45, 130, 7, 100
NEXT_BREW, PAID = "base:next_brew", "base:coins_transmuted"


class Brew(NamedTuple):
    """What is in a flask. Each of `BREWS` reacts with the one before it, but for the first."""

    name: str
    status: str
    damage_type: str
    light: str
    hint: str


BREWS = (
    Brew("venom", "base:poisoned", "poison", "#305820", tr("Next: venom")),
    Brew("fire", "base:burning", "fire", "#804018", tr("Next: fire")),
    Brew("frost", "base:chilled", "frost", "#204868", tr("Next: frost")),
)


def _next_brew(player: Player) -> Brew:
    return BREWS[int(player.data.get(NEXT_BREW, 0)) % len(BREWS)]


def throw_flask(player: Player) -> None:
    brew, room = _next_brew(player), player.room
    wanted = min(LONGEST_THROW, math.dist((player.x, player.y), player.aim))
    distance, _ = room.ray(player.x, player.y, player.facing, wanted)
    flask = room.spawn(f"base:{brew.name}_flask", player.x, player.y)
    flask.master = player
    flask.push(player.facing, distance * FRICTION, lift=LIFT)
    player.data[NEXT_BREW] = (BREWS.index(brew) + 1) % len(BREWS)


def _flying(brew: Brew) -> Callable[[Entity], Script]:
    def behaviour(self: Entity) -> Script:
        yield self.wait(FLIGHT_SECONDS)
        self.room.effect(self.x, self.y, "base:flask_burst", "base:shatter")
        self.room.spawn(f"base:{brew.name}_spill", self.x, self.y).master = self.master
        self.remove()

    return behaviour


def _seething(brew: Brew) -> Callable[[Entity], Script]:
    def behaviour(self: Entity) -> Script:
        while True:
            for each in self.room.near(self.x, self.y, POOL_RADIUS, self.targets):
                if each.team and each is not self.master and self.sees(each):
                    each.damage(POOL_DAMAGE, brew.damage_type, source=self, status=brew.status)
            yield self.wait(PULSE_SECONDS)

    return behaviour


def transmute(alchemist: Player, reaction: Reacted) -> None:
    if alchemist is not reaction.source and alchemist is not reaction.partner:
        return
    paid, foe = alchemist.room.data.setdefault(PAID, {}), reaction.target
    if (count := paid.get(str(alchemist.id), 0)) < COINS_A_ROOM:
        paid[str(alchemist.id)] = count + 1
        alchemist.coins += 1
        foe.room.effect(foe.x, foe.y, "base:gold_leaf", "base:coin")


def enrich(alchemist: Player, hit: Damage) -> None:
    if hit.status and is_dealt_by(alchemist, hit):
        hit.amount *= 1 + min(MOST_PERCENT, alchemist.coins // COINS_PER_PERCENT) / 100


def _brew_line(player: Player) -> str:
    is_alchemist = player.definition.id == "base:alchemist"
    return _next_brew(player).hint if is_alchemist else ""


CLASS = HeroClass(
    "alchemist",
    sprite="alchemist",
    description="Poisons, mixes reactions alone, and grows rich on them.",
    passive=f"Your reactions pay a coin, {COINS_A_ROOM} times a room. Poison, burns and bleeding"
    f" deal 1% more for each {COINS_PER_PERCENT} coins held, up to {MOST_PERCENT}%.",
    health=HEALTH,
    energy=90,
    weapons=("blowpipe",),
    ability=Ability(
        name="Brew",
        description="Throws a pool of venom, then of fire, then of frost. They react.",
        icon="ability_brew",
        sound="uncork",
        cooldown=BREW_COOLDOWN,
        reach=110,
        use=throw_flask,
    ),
    on={Reacted: transmute, Damage: enrich},
    unlock="alchemist_class",
    components=BODY,
    death_sound="death",
)

BREW_LINE = HudWidget("next_brew", icon="ui_flask", text=_brew_line, place="vitals")

FLASKS = tuple(
    Prop(
        f"{brew.name}_flask",
        sprite=f"{brew.name}_flask",
        behaviour=_flying(brew),
        components=(Collider(width=6, height=6, mask=Layer.WALL, friction=FRICTION),),
    )
    for brew in BREWS
)

SPILLS = tuple(
    Prop(
        f"{brew.name}_spill",
        sprite=f"{brew.name}_spill",
        flat=True,
        behaviour=_seething(brew),
        components=(Lifetime(seconds=POOL_SECONDS), Light(radius=44, colour=brew.light, height=0)),
    )
    for brew in BREWS
)
