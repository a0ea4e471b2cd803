"""The way to the hidden boss.

Each floor has a dead lamp: in its secret room, or with none, in its deepest fight. Lighting one
costs health. Once three burn, a wall in the last boss's room falls with that boss.
"""

from torchfall.api import (
    BotHint,
    Enemy,
    Entity,
    Game,
    Interacted,
    Interactive,
    Light,
    Prop,
    Room,
    RoomBuilt,
    RoomPlan,
    tr,
)
from torchfall_dungeon import fights, offers, pace, places, secrets

BOSS = "base:lamplighter"
LAMPS_NEEDED, LAMP_PRICE = 3, 15
LAMP_LIGHT, PLAQUE_BESIDE = 120, (-72, 56)
ANSWERS = (
    tr("Far below, something stirs. Two more."),
    tr("Far below, someone counts aloud. One more."),
    tr("Far below, a door remembers that it is one."),
)


def lamp_room(game: Game) -> RoomPlan | None:
    plans = (plan for plan in game.room_plans if plan.type in ("secret", "fight"))
    return max(plans, key=lambda plan: (plan.type == "secret", plan.depth), default=None)


def _is_haunted(game: Game) -> bool:
    return bool(game.find(Enemy, BOSS)) and not game.storage("dungeon").get("lamplighter_slain")


def _furnish(event: RoomBuilt) -> None:
    room, game = event.room, event.room.game
    for door in (door for door in room.doors if door.leads_to == "lair"):
        secrets.wall_up(room, door)
    if not _is_haunted(game):
        return
    if room.plan.type == "lair":
        room.data["boss"] = BOSS
        fights.begin(room, [[[BOSS, ""]]])
        pace.time_boss(room)
    elif room.plan == lamp_room(game):
        room.spawn(
            "base:dead_lamp", *places.safe_point(room, room.width / 3, room.height)
        ).light_radius = 0
    elif room.plan.type == "start" and game.floor <= 2:
        x, y = room.centre[0] + PLAQUE_BESIDE[0], room.centre[1] + PLAQUE_BESIDE[1]
        room.spawn("base:old_plaque", *places.open_point(room, x, y))


def kindle(lamp: Entity, event: Interacted) -> None:
    player, kept = event.player, lamp.game.storage("dungeon")
    if lamp.data.get("is_lit"):
        return
    if player.health <= LAMP_PRICE:
        player.tell(tr("You have too little warmth left to give."))
        player.effect(sound="base:deny")
        return
    player.health -= LAMP_PRICE
    lamp.data["is_lit"], lamp.light_radius = True, LAMP_LIGHT
    lamp.add((Interactive(verb=""),))
    lamp.animate("lit")
    lamp.effect("base:sparkle", "base:toll", shake=2)
    kept["lamps_lit"] = kept.get("lamps_lit", 0) + 1
    lamp.game.announce("", ANSWERS[min(kept["lamps_lit"], LAMPS_NEEDED) - 1])


def _open(room: Room) -> None:
    """The floor counts as cleared from now on, so that falling in the lair takes no win away."""
    game, kept = room.game, room.game.storage("dungeon")
    for door in (door for door in room.doors if door.leads_to == "lair"):
        secrets.break_open(room, door)
        game.announce(
            tr("The three lamps answer"), tr("A wall has fallen, and someone waits behind it")
        )
        game.floors_cleared, kept["cleared_early"] = game.floors_cleared + 1, True


def _after_a_fight(event: fights.RoomCleared) -> None:
    room, game, kept = event.room, event.room.game, event.room.game.storage("dungeon")
    if room.plan.type == "lair":
        kept["lamplighter_slain"] = kept.get("lamplighter_slain") or room.data["boss"] == BOSS
        offers.make(room, *places.open_point(room, *room.centre), is_rare=True)
    elif (
        room.plan.type == "exit" and _is_haunted(game) and kept.get("lamps_lit", 0) >= LAMPS_NEEDED
    ):
        _open(room)


def setup(game: Game) -> None:
    game.on(RoomBuilt, _furnish)
    game.on(fights.RoomCleared, _after_a_fight)


PROPS = (
    Prop(
        "dead_lamp",
        name="A dead lamp",
        sprite="dead_lamp",
        description=f"No torch will light it. It wants your warmth: {LAMP_PRICE} health.",
        tags=("unlisted",),
        on={Interacted: kindle},
        components=(
            Interactive(verb="Kindle", optional=True),
            BotHint(do="use", chance=0.4),
            Light(radius=LAMP_LIGHT, colour="#a08848", flicker=0.05, height=18),
        ),
    ),
    Prop(
        "old_plaque",
        name="An old plaque",
        sprite="old_plaque",
        description="I left a lamp on every floor, in the farthest or most hidden room."
        " Light three, and find me behind the last throne.",
        tags=("unlisted",),
        components=(Interactive(verb="Read", optional=True),),
    ),
)
