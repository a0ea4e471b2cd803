"""Signs in doorways and marks on the map: each fight's prize, the boss, and loot left behind."""

from torchfall.api import (
    Entity,
    FloorOpened,
    Game,
    Interactive,
    Layer,
    Light,
    PlayerJoined,
    Prop,
    Resumed,
    Room,
    RoomBuilt,
    RoomEntered,
    RoomPlan,
)
from torchfall_dungeon import places
from torchfall_dungeon.fights import RoomCleared
from torchfall_dungeon.itinerary import prize_of

SIGN_DEPTH = 1.1  # tiles inside a door
LOOT_SECONDS = 1
WAITING = "base:relic_offer", "base:smiths_anvil", "base:chest", "base:great_heart"


def _sign_for(game: Game, plan: RoomPlan) -> str:
    """What is still to be won in a room, if anything."""
    if (room := places.built(game, plan)) and "waves" not in room.data:
        return ""
    return "boss" if plan.type == "exit" else prize_of(game, plan)


def _mark_floor(game: Game) -> None:
    for plan in game.room_plans:
        sign = _sign_for(game, plan)
        is_shown_by_its_icon = sign == "boss" and places.built(game, plan)
        sprite = f"base:map_{'exit' if sign == 'boss' else sign}"
        game.mark_map(
            plan.x, plan.y, "base:prize", sprite if sign and not is_shown_by_its_icon else ""
        )


def _post_signs(room: Room) -> None:
    posted = {each.data.get("side"): each for each in places.props(room, "base:door_sign")}
    for door in room.doors:
        sign, post = _sign_for(room.game, places.beyond(room, door)), posted.get(door.side)
        if post and not sign:
            post.remove()
        elif sign and not post:
            post = room.spawn("base:door_sign", *door.point(SIGN_DEPTH))
            post.data["side"] = int(door.side)
            post.animate(sign)


def _is_loot(thing: Entity) -> bool:
    if thing.layer == Layer.PICKUP:
        return not thing.price and thing.definition.id != "base:coin"
    prompt = thing.get(Interactive) if thing.definition.id in WAITING else None
    return bool(prompt and prompt.verb)


def _mark_loot(room: Room) -> None:
    """For each player, what is theirs or anybody's, in a room that they are not in."""
    loot = filter(_is_loot, room.entities(Layer.PICKUP | Layer.PROP))
    owners = {each.owner for each in loot}
    for player in room.game.players:
        is_left = player.room is not room and (None in owners or player in owners)
        sprite = "base:map_loot" if is_left else ""
        room.game.mark_map(room.plan.x, room.plan.y, "base:loot", sprite, owner=player)


def setup(game: Game) -> None:
    settled = set[RoomPlan]()

    def renew(event: object) -> None:
        settled.clear()
        _mark_floor(game)
        for room in game.rooms:
            _post_signs(room)

    def built(event: RoomBuilt) -> None:
        _mark_floor(game)
        if event.room in game.rooms:  # a script may have opened another floor since
            _post_signs(event.room)

    def mark_all_loot() -> None:
        """Loot changes only where somebody is, or has just been."""
        for room in game.rooms:
            if room.players or room.plan not in settled:
                _mark_loot(room)
                (settled.discard if room.players else settled.add)(room.plan)

    for event in (FloorOpened, RoomCleared, Resumed, PlayerJoined):
        game.on(event, renew)
    game.on(RoomBuilt, built)
    game.on(RoomEntered, lambda event: settled.discard(event.room.plan))
    game.every(LOOT_SECONDS, mark_all_loot)


DOOR_SIGN = Prop(
    "door_sign",
    sprite="door_sign",
    flat=True,
    tags=("unlisted",),
    components=(Light(radius=30, colour="#504838", height=0),),
)
