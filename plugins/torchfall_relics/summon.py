"""Relics that bring company: familiars, a turret, the risen and the charmed."""

import math
from collections.abc import Callable

from torchfall.api import (
    Amount,
    Collider,
    Entity,
    Holding,
    Layer,
    Lifetime,
    Light,
    Order,
    Player,
    Projectile,
    Prop,
    Relic,
    Script,
    StatusEffect,
    Synergy,
    Trigger,
    Triggered,
    direction,
    offset,
)
from torchfall_relics.company import company, most_hurt
from torchfall_relics.quarry import FIGHT_REACH, foes_around, is_boss, living_foe
from torchfall_relics.retinue import Muster, enlist, keeper_of, servants

TINT, TAGS = "#c9a0ff", ("loot", "summon")
STEP_SECONDS, FASTEST_FLIGHT, PERCH_DISTANCE, SETTLED = 0.25, 400, 20, 3
HUNT_REACH, HEEL, LEASH, BITE_REACH, BITE_SECONDS = 150, 30, 260, 12, 1
MOTHS, MOTH_ORBIT, MOTH_DEGREES, MOTH_REACH, MOTH_SECONDS = 2, 28, 160, 13, 0.2
WHELP_REACH, WHELP_FLAMES, WHELP_FAN, WHELP_GROWTH, WHELP_FIGHTS = 80, 3, 16, 0.05, 20
DRUM_RADIUS, DRUM_SECONDS, DRUM_GAIN = 96, 2.5, 0.25
FAIRY_VISITS, FAIRY_SECONDS = 3, 4
PLANT_SECONDS, SPIT_SECONDS = 8, 0.5
RISEN, RISEN_SECONDS = 2, 10
PREY_GAIN = 0.5
FLYING = Collider(width=6, height=6, mask=Layer.PICKUP)  # with no mask at all, it cannot move
WALKING = Collider(width=8, height=6)


def _hunt(self: Entity, player: Player, reach: float = HUNT_REACH) -> tuple[Entity | None, float]:
    """The foe to go for, and a factor on what is dealt to it."""
    foes = foes_around(self, reach, player)
    if prey := next((each for each in foes if each.has("base:pack_prey")), None):
        return prey, 1 + PREY_GAIN
    return next(iter(foes), None), 1


def _fly(
    self: Entity, by: Entity, angle: float, distance: float, seconds: float = STEP_SECONDS
) -> Order:
    """To a point beside another. A straight line needs no search for a path."""
    dx, dy = offset(angle, distance)
    if not by.room.in_sight(by.x, by.y, by.x + dx, by.y + dy):
        dx = dy = 0
    dx, dy = by.x + dx - self.x, by.y + dy - self.y
    if (way := math.hypot(dx, dy)) < SETTLED:
        return self.wait(seconds)
    return self.rush(direction(dx, dy), min(FASTEST_FLIGHT, way / seconds), seconds)


def _is_due(self: Entity, seconds: float) -> bool:
    """True at most once in so many seconds."""
    if due := self.game.time >= self.data.get("ready", 0):
        self.data["ready"] = self.game.time + seconds - STEP_SECONDS / 2
    return bool(due)


def biter(relic: str, sound: str) -> Callable[[Entity], Script]:
    def behaviour(self: Entity) -> Script:
        while kept := keeper_of(self, relic):
            player, holding = kept
            if self.distance_to(player) > LEASH:
                self.move_to(player.x, player.y)
            foe, factor = _hunt(self, player)
            if foe is None:
                is_near = self.distance_to(player) < HEEL
                yield (
                    self.wait(STEP_SECONDS) if is_near else self.chase(STEP_SECONDS, target=player)
                )
            elif (yield self.chase(2 * STEP_SECONDS, within=BITE_REACH, target=foe)):
                self.facing = self.angle_to(foe)
                foe.damage(holding.number("bite") * factor, "slash", source=self, knockback=30)
                self.effect(sound=sound)
                yield self.wait(STEP_SECONDS, animation="attack")
                yield self.wait(BITE_SECONDS - STEP_SECONDS)

    return behaviour


def be_owl(self: Entity) -> Script:
    while kept := keeper_of(self, "base:owl_quill"):
        foe, factor = _hunt(self, kept[0])
        if foe and _is_due(self, BITE_SECONDS):
            self.shoot("base:owl_dart", self.angle_to(foe), damage=kept[1].number("dart") * factor)
            self.effect(sound="base:blowpipe")
        yield _fly(self, kept[0], 150, PERCH_DISTANCE)


def be_moth(self: Entity) -> Script:
    while kept := keeper_of(self, "base:moth_lamp"):
        player, holding = kept
        is_alight = player.holding("base:moths_to_a_flame") is not None
        if self.room.clear_shots(self.x, self.y, MOTH_REACH):
            self.effect("base:blocked", "base:blocked")
            if is_alight and (target := _hunt(self, player)[0]):
                self.shoot("base:whelp_fire", self.angle_to(target), damage=holding.number("sting"))
        foe, factor = _hunt(self, player, MOTH_REACH)
        if foe:
            status = "base:burning" if is_alight else ""
            foe.damage(holding.number("sting") * factor, source=self, status=status)
        angle = self.game.time * MOTH_DEGREES + 360 * self.data.get("place", 0) / MOTHS
        yield _fly(self, player, angle, MOTH_ORBIT, MOTH_SECONDS)


def _growth(holding: Holding) -> float:
    return float(1 + WHELP_GROWTH * holding.data.get("fights", 0))


def be_whelp(self: Entity) -> Script:
    while kept := keeper_of(self, "base:dragon_egg"):
        player, holding = kept
        foe, factor = _hunt(self, player, WHELP_REACH)
        if foe and _is_due(self, BITE_SECONDS):
            damage, angle = holding.number("flame") * _growth(holding) * factor, self.angle_to(foe)
            self.shoot(
                "base:whelp_fire", angle, count=WHELP_FLAMES, spread=WHELP_FAN, damage=damage
            )
            self.effect(sound="base:flame")
        goal = _hunt(player, player)[0]
        if goal and (distance := player.distance_to(goal)) > WHELP_REACH:
            yield _fly(self, player, player.angle_to(goal), distance - WHELP_REACH / 2)
        else:
            yield _fly(self, player, 30, PERCH_DISTANCE)


def feed_whelp(event: Triggered) -> None:
    data = event.holding.data
    data["fights"] = min(WHELP_FIGHTS, data.get("fights", 0) + 1)
    for whelp in servants(event.player, event.holding):
        whelp.effect("base:sparkle")


def be_drummer(self: Entity) -> Script:
    while kept := keeper_of(self, "base:toy_drum"):
        player, holding = kept
        if foes_around(player, FIGHT_REACH, player) and _is_due(self, holding.number("beat")):
            for friend in company(player):
                if self.distance_to(friend) <= DRUM_RADIUS:
                    friend.apply("base:in_step")
            self.effect("base:pop", "base:thump")
        yield _fly(self, player, 210, PERCH_DISTANCE)


def be_fairy(self: Entity) -> Script:
    while kept := keeper_of(self, "base:fairy_jar"):
        player, holding = kept
        patient = most_hurt(player)
        visits = holding.data.get("visits", 0)
        if visits >= FAIRY_VISITS or patient.health >= patient.max_health:
            patient = player
        elif self.distance_to(patient) < HEEL and _is_due(self, FAIRY_SECONDS):
            holding.data["visits"] = visits + 1
            patient.heal(holding.number("mends"))
            patient.effect("base:healing", "base:mend")
        yield _fly(self, patient, 90, PERCH_DISTANCE)


def rest_fairy(event: Triggered) -> None:
    event.holding.data["visits"] = 0


def be_snapdragon(self: Entity) -> Script:
    while kept := keeper_of(self, "base:snapdragon_seed"):
        foe, factor = _hunt(self, kept[0])
        if foe:
            self.facing = self.angle_to(foe)
            self.shoot("base:snapdragon_pip", self.facing, damage=kept[1].number("pip") * factor)
            self.effect(sound="base:blowpipe")
        yield self.wait(SPIT_SECONDS, animation="attack" if foe else "")


def plant(event: Triggered) -> None:
    enlist(event.player, event.holding, "base:snapdragon", event.player)


def raise_bones(event: Triggered) -> bool:
    dead, player = event.target, event.player
    if dead is None or dead.master is not None or dead.room is not player.room:
        return False
    enlist(player, event.holding, "base:bonekin", dead, RISEN).effect("base:dust", "base:dig")
    return True


def charm(event: Triggered) -> bool:
    foe, player = living_foe(event), event.player
    if not foe or foe.layer != Layer.ENEMY or foe.master or is_boss(foe):
        return False
    if not any(each.master is not foe for each in foes_around(foe, FIGHT_REACH, player)):
        return False
    heart = foe.room.spawn("base:smitten_heart", foe.x, foe.y)
    heart.attach(foe)
    heart.data.update(foe=foe.id, team=foe.team, left=event.holding.number("time"))
    foe.team = player.team
    foe.wake()
    return True


def be_smitten(self: Entity) -> Script:
    """The heart keeps the time, so that a charm ends in a resumed run too.

    With no foe left the fight counts as won, so the charmed one must not turn hostile again.
    """
    foe = self.game.entity(self.data.get("foe", 0))
    while foe and self.data["left"] > 0 and self.room.entities(foe.foes):
        yield self.wait(STEP_SECONDS)
        self.data["left"] -= STEP_SECONDS
    if foe:
        is_last = not self.room.entities(foe.foes)
        minions = [each for each in self.room.entities(Layer.ENEMY) if each.master is foe]
        for each in (*minions, foe):
            self.room.effect(each.x, each.y, "base:blink" if is_last else "base:alert", "base:puff")
            if is_last:
                each.remove()
            else:
                each.team = self.data["team"]
                each.wake()
    self.remove()


def _familiar(id: str, behaviour: Callable[[Entity], Script], glow: str = "") -> Prop:
    light = (Light(radius=28, colour=glow),) if glow else ()
    return Prop(
        id,
        sprite=id,
        tags=("unlisted",),
        behaviour=behaviour,
        speed=FASTEST_FLIGHT,
        components=(FLYING, *light),
    )


PUP = Muster("base:wolf_whistle", "base:wolf_pup")
OWL = Muster("base:owl_quill", "base:barn_owl")
MOTH = Muster("base:moth_lamp", "base:lamp_moth", MOTHS)
DRUMMER = Muster("base:toy_drum", "base:tin_drummer")
FAIRY = Muster("base:fairy_jar", "base:jar_fairy")
WHELP = Muster("base:dragon_egg", "base:dragon_whelp")

CONTENT = (
    StatusEffect(
        "in_step",
        description="Deals more.",
        seconds=DRUM_SECONDS,
        prop="chevrons",
        damage_factor=1 + DRUM_GAIN,
    ),
    StatusEffect("pack_prey", description="Summons go for it.", seconds=3, prop="prey_paw"),
    Prop("prey_paw", sprite="prey_paw", tags=("unlisted",)),
    Prop("smitten_heart", sprite="smitten_heart", tags=("unlisted",), behaviour=be_smitten),
    Prop(
        "wolf_pup",
        sprite="wolf_pup",
        tags=("unlisted",),
        speed=130,
        components=(WALKING,),
        behaviour=biter("base:wolf_whistle", "base:bite"),
    ),
    Prop(
        "bonekin",
        sprite="bonekin",
        tags=("unlisted",),
        speed=100,
        death_sound="bones",
        components=(WALKING, Lifetime(seconds=RISEN_SECONDS)),
        behaviour=biter("base:grave_spade", "base:swing"),
    ),
    Prop(
        "snapdragon",
        sprite="snapdragon",
        tags=("unlisted",),
        behaviour=be_snapdragon,
        components=(Lifetime(seconds=PLANT_SECONDS),),
        death_sound="puff",
    ),
    _familiar("barn_owl", be_owl),
    _familiar("lamp_moth", be_moth, "#504020"),
    _familiar("tin_drummer", be_drummer),
    _familiar("jar_fairy", be_fairy, "#306040"),
    _familiar("dragon_whelp", be_whelp),
    Projectile(
        "owl_dart",
        sprite="owl_dart",
        tags=("summon",),
        damage_type="pierce",
        speed=260,
        lifetime=0.8,
        homing=240,
        knockback=15,
    ),
    Projectile(
        "snapdragon_pip",
        sprite="snapdragon_pip",
        tags=("summon",),
        speed=280,
        lifetime=0.7,
        size=6,
        knockback=20,
    ),
    Projectile(
        "whelp_fire",
        sprite="flame",
        tags=("summon",),
        damage_type="fire",
        speed=200,
        lifetime=0.6,
        size=8,
        knockback=5,
    ),
    Relic(
        "wolf_whistle",
        sprite="wolf_whistle",
        tags=TAGS,
        tint=TINT,
        description="A wolf pup runs down your foes, and bites for {bite} each second.",
        numbers={"bite": Amount(first=7)},
        on=PUP.on,
        triggers=(PUP.trigger,),
    ),
    Relic(
        "owl_quill",
        sprite="owl_quill",
        tags=TAGS,
        tint=TINT,
        description="An owl at your shoulder looses a seeking feather each second, for {dart}.",
        numbers={"dart": Amount(first=5)},
        on=OWL.on,
        triggers=(OWL.trigger,),
    ),
    Relic(
        "moth_lamp",
        sprite="moth_lamp",
        tags=TAGS,
        tint=TINT,
        description="A moth circles you, eats shots and stings for {sting}. A"
        " second lamp draws another.",
        numbers={"sting": Amount(first=3, more=1)},
        on=MOTH.on,
        triggers=(MOTH.trigger,),
    ),
    Relic(
        "toy_drum",
        sprite="toy_drum",
        tags=(*TAGS, "team"),
        tint=TINT,
        most_copies=4,
        description=f"Every {{beat}}, a tin drummer has you, friends near and summons deal"
        f" {DRUM_GAIN:.0%} more for {DRUM_SECONDS} s.",
        numbers={"beat": Amount(first=5.5, more=-1, shown="seconds")},
        on=DRUMMER.on,
        triggers=(DRUMMER.trigger,),
    ),
    Relic(
        "fairy_jar",
        sprite="fairy_jar",
        tags=(*TAGS, "team"),
        tint=TINT,
        description=f"A fairy flies to whoever is most hurt and mends {{mends}} health,"
        f" {FAIRY_VISITS} times for each fight won.",
        numbers={"mends": Amount(first=1, most=30)},
        on=FAIRY.on,
        triggers=(FAIRY.trigger, Trigger(when="cleared", run=rest_fairy)),
    ),
    Relic(
        "snapdragon_seed",
        unlock="snapdragon_seed",
        sprite="snapdragon_seed",
        tags=TAGS,
        tint=TINT,
        rarity=2,
        description=f"Your ability plants a snapdragon for {PLANT_SECONDS} s. It spits twice a"
        " second, for {pip}.",
        numbers={"pip": Amount(first=6)},
        triggers=(Trigger(when="ability", run=plant, effect="dust", sound="dig"),),
    ),
    Relic(
        "grave_spade",
        unlock="grave_spade",
        sprite="grave_spade",
        tags=TAGS,
        tint=TINT,
        rarity=2,
        description=f"A foe that you kill rises for {RISEN_SECONDS} s to hack for {{bite}} each"
        f" second. Up to {RISEN} at once.",
        numbers={"bite": Amount(first=7)},
        triggers=(Trigger(when="kill", run=raise_bones),),
    ),
    Relic(
        "love_philtre",
        unlock="love_philtre",
        sprite="love_philtre",
        tags=TAGS,
        tint=TINT,
        rarity=2,
        most_copies=5,
        description="Every {cooldown}, a hit turns a foe on its friends for"
        " {time}. Not bosses, nor the last foe.",
        numbers={"time": Amount(first=5, more=1, shown="seconds")},
        triggers=(Trigger(when="hit", cooldown=10, run=charm, sound="chime"),),
    ),
    Relic(
        "dragon_egg",
        unlock="dragon_egg",
        sprite="dragon_egg",
        tags=TAGS,
        tint=TINT,
        rarity=3,
        description=f"A whelp breathes {WHELP_FLAMES} flames of {{flame}} each second. Each fight"
        f" won adds {WHELP_GROWTH:.0%}, up to double.",
        numbers={"flame": Amount(first=3, more=1.5)},
        on=WHELP.on,
        triggers=(WHELP.trigger, Trigger(when="cleared", run=feed_whelp)),
    ),
    Synergy(
        "pack_tactics",
        needs_tags={"summon": 3},
        icon="wolf_whistle",
        description="A foe that you hit is prey: summons go for it, and deal it"
        f" {PREY_GAIN:.0%} more.",
        triggers=(Trigger(when="hit", cooldown=1, gives="pack_prey"),),
    ),
    Synergy(
        "moths_to_a_flame",
        name="Moths to a Flame",
        needs=("moth_lamp", "dragon_egg"),
        description="Your moths set foes alight, and spit fire for the shots that they eat.",
    ),
)
