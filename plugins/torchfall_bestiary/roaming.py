"""In the crawl, an enemy tagged `roamer` prowls about half of the floors from the second on.

Between meetings it is no entity, only a `Prowl` in the plugin's storage, which steps from one fight
room to the next. When it shares a room with a player, a mark warns of it, and then it is spawned.
If everyone leaves, it keeps its wounds and prowls on.
"""

import math

import msgspec

from torchfall.api import (
    Enemy,
    EnemyDied,
    FloorOpened,
    Game,
    Lifetime,
    Light,
    Prop,
    Relic,
    Room,
    tr,
)

MODE, HAUNT = "base:crawl", "fight"
FIRST_FLOOR, CHANCE = 2, 0.5
CHECK_SECONDS, STEP_SECONDS, WARNING_SECONDS = 0.25, 14, 3
SCENT = 0.7  # the chance that a step is towards the nearest player
BERTH = 64  # from the players, to where it comes in
COINS, EMBERS = 20, 4

Place = tuple[int, int]


class Prowl(msgspec.Struct):
    """A floor's roamer. `at` is None until it has a room to start from."""

    enemy: str
    floor: int
    due: float = 0  # the time of its next step, or of its coming in
    at: Place | None = None
    entrance: tuple[float, float] | None = None  # set during the warning
    entity: int = 0
    health: float = 1  # of its full health


def _load(game: Game) -> Prowl | None:
    kept = game.storage("bestiary").get("prowl")
    prowl = msgspec.convert(kept, Prowl) if kept else None
    return prowl if prowl and prowl.floor == game.floor else None


def _keep(game: Game, prowl: Prowl | None) -> None:
    game.storage("bestiary")["prowl"] = msgspec.to_builtins(prowl)


def _haunts(game: Game) -> dict[Place, Room]:
    return {(r.plan.x, r.plan.y): r for r in game.rooms if r.plan.type == HAUNT}


def _passages(game: Game) -> list[tuple[Place, Place]]:
    """Both ways through each door that is known to join two fight rooms."""
    found = []
    for (x, y), room in _haunts(game).items():
        for door in room.doors:
            if door.leads_to == HAUNT and not door.side & room.hidden_doors:
                beyond = x + door.side.step[0], y + door.side.step[1]
                found += [((x, y), beyond), (beyond, (x, y))]
    return sorted(set(found))


def _step(game: Game, prowl: Prowl) -> None:
    random, haunts = game.random("roaming"), _haunts(game)
    taken = [(each.room.plan.x, each.room.plan.y) for each in game.players if each.alive]
    if prowl.at is None:
        ways = [to for _, to in _passages(game) if to not in taken] or list(haunts)
    else:
        ways = [to for start, to in _passages(game) if start == prowl.at]
    if ways and taken and prowl.at and random.random() < SCENT:
        prowl.at = min(ways, key=lambda way: min(math.dist(way, each) for each in taken))
    elif ways:
        prowl.at = random.choice(ways)
    prowl.due = game.time + STEP_SECONDS


def _warn(room: Room, prowl: Prowl, enemy: Enemy) -> None:
    """It comes in by a door, if there is one that nobody stands at."""

    def clearance(point: tuple[float, float]) -> float:
        return min(math.dist(point, (player.x, player.y)) for player in room.players)

    doors = [door.point(2) for door in room.doors if door.leads_to == HAUNT]
    points = room.open_points()
    clear = [point for point in points if clearance(point) > BERTH] or points
    door = max(doors, key=clearance, default=room.centre)
    prowl.entrance = min(clear, key=lambda point: math.dist(point, door))
    prowl.due = room.game.time + WARNING_SECONDS
    room.spawn("base:roamers_shadow", *prowl.entrance)
    room.effect(*room.centre, sound="base:footfalls", shake=2)
    for player in room.players:
        player.tell(tr("{name} is coming!", name=enemy.name))


def _come_in(room: Room, prowl: Prowl, x: float, y: float) -> None:
    roamer = room.spawn(prowl.enemy, x, y)
    roamer.health *= prowl.health
    roamer.effect("base:shockwave", "base:roar", shake=4)
    prowl.entity = roamer.id


def _advance(game: Game, prowl: Prowl, enemy: Enemy) -> None:
    room = _haunts(game).get(prowl.at) if prowl.at else None
    if roamer := game.entity(prowl.entity):
        prowl.health = roamer.health / roamer.max_health
        if roamer.room.players:
            prowl.due = game.time + STEP_SECONDS
        elif game.time >= prowl.due:
            roamer.remove()
    elif prowl.entity:  # it has been removed, by this or by something else
        prowl.entity = 0
        _step(game, prowl)
    elif prowl.entrance:
        if game.time >= prowl.due:
            if room and room.players:
                _come_in(room, prowl, *prowl.entrance)
            prowl.entrance, prowl.due = None, game.time + STEP_SECONDS
    elif room and room.players:
        _warn(room, prowl, enemy)
    elif game.time >= prowl.due:
        is_new = prowl.at is None
        _step(game, prowl)
        if is_new and prowl.at:
            for player in game.players:
                player.tell(
                    tr(
                        "{name} prowls this floor. {description}",
                        name=enemy.name,
                        description=enemy.description,
                    )
                )
                player.effect(sound="base:footfalls")


def _pay(event: EnemyDied) -> None:
    """Coins, a heart and embers, and for each player a rare relic of their own."""
    dead, game = event.enemy, event.enemy.game
    if not ((prowl := _load(game)) and prowl.entity == dead.id):
        return
    _keep(game, None)
    dead.room.drop("base:coin", dead.x, dead.y, count=COINS, source=dead)
    dead.room.drop("base:heart", dead.x, dead.y, source=dead)
    dead.room.effect(dead.x, dead.y, "base:sparkle", "base:rare")
    rare = [r for r in game.content(Relic, "loot") if r.rarity > 1 and "curse" not in r.tags]
    for player in game.players:
        player.embers += EMBERS
        player.tell(tr("{name} is slain", name=dead.definition.name))
        wanted = [r for r in rare if player.count(r.id) < r.most_copies]
        wanted = [r for r in wanted if not r.unlock or player.has_unlock(r.unlock)]
        if relic := game.choose(wanted, "roaming"):
            dead.room.drop(relic.id, dead.x, dead.y, source=dead, owner=player)


def setup(game: Game) -> None:
    def choose(event: FloorOpened) -> None:
        known = [e for e in game.content(Enemy, "roamer") if e.first_floor <= event.number]
        has_one = event.number >= FIRST_FLOOR and game.random("roaming").random() < CHANCE
        enemy = game.choose(known, "roaming") if has_one else None
        _keep(game, Prowl(enemy.id, event.number) if enemy else None)

    def advance() -> None:
        if (prowl := _load(game)) and (enemy := game.find(Enemy, prowl.enemy)):
            _advance(game, prowl, enemy)
            _keep(game, prowl)

    if game.current_mode.id == MODE:
        game.on(FloorOpened, choose)
        game.on(EnemyDied, _pay)
        game.every(CHECK_SECONDS, advance)


SHADOW = Prop(
    "roamers_shadow", name="Roamer's Shadow", sprite="roamers_shadow", flat=True,
    tags=("unlisted",),
    components=(Lifetime(seconds=WARNING_SECONDS), Light(radius=60, colour="#903048", height=0)),
)  # fmt: skip
