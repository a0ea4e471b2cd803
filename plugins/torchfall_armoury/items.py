"""Items that are used: some are used up, and the others recharge."""

from torchfall.api import (
    Damaged,
    Entity,
    Item,
    Layer,
    Lifetime,
    Light,
    Player,
    Prop,
    Script,
    Strike,
    offset,
    tr,
)
from torchfall_armoury.aiming import BREAKABLE_OR_FOE, LOBBED, aim_distance, living_foes, lob

POTION_HEALTH = 35
BELL_RADIUS = 90
LONGEST_BLINK, SHORT_OF_A_WALL = 110, 8
CALTROP_RADIUS, CALTROP_DAMAGE, CALTROP_SECONDS = 18, 5, 0.4
REWIND_SECONDS = 3
TELLING_SECONDS = 4


def refuse(player: Player, reason: str) -> bool:
    """A held button asks on every tick, so a reason is not repeated at once."""
    said, until = player.data.get("base:refusal", ("", 0))
    if reason != said or player.game.time >= until:
        player.data["base:refusal"] = [reason, player.game.time + TELLING_SECONDS]
        player.tell(reason)
    return False


def drink(player: Player) -> bool:
    if player.health >= player.max_health:
        return refuse(player, tr("Your health is full. The potion will keep."))
    player.heal(POTION_HEALTH)
    return True


def ring_bell(player: Player) -> None:
    player.effect("base:frost_ring")
    player.room.clear_shots(player.x, player.y, BELL_RADIUS)
    for foe in player.room.near(player.x, player.y, BELL_RADIUS, living_foes(player)):
        if foe is not player:
            foe.apply("base:chilled", source=player)


def sound_horn(player: Player) -> None:
    player.effect("base:shockwave")
    for friend in player.room.players:
        friend.apply("base:frenzied")


def blink(player: Player) -> None:
    dx, dy = offset(player.facing, max(0, aim_distance(player, LONGEST_BLINK) - SHORT_OF_A_WALL))
    player.room.effect(player.x, player.y, "base:blink")
    player.move_to(player.x + dx, player.y + dy)
    player.effect("base:blink")


def prick(self: Entity) -> Script:
    while True:
        yield self.wait(CALTROP_SECONDS)
        for foe in self.room.near(self.x, self.y, CALTROP_RADIUS, living_foes(self)):
            if foe is not self.master and not getattr(foe.definition, "flying", False):
                foe.damage(CALTROP_DAMAGE, "pierce", source=self, status="base:dazed")


def _recent_wounds(player: Entity) -> list[list[float]]:
    wounds = player.data.get("base:wounds", [])
    return [wound for wound in wounds if wound[0] > player.game.time - REWIND_SECONDS]


def note_wound(carrier: Entity, hit: Damaged) -> None:
    if hit.target is carrier:
        carrier.data["base:wounds"] = [*_recent_wounds(carrier), [carrier.game.time, hit.amount]]


def rewind(player: Player) -> bool:
    lost = sum(amount for _, amount in _recent_wounds(player))
    if player.health >= player.max_health:
        return refuse(player, tr("Your health is full. The hourglass will keep."))
    if not lost:
        return refuse(
            player,
            tr(
                "You have no wound from the last {seconds} seconds to undo.", seconds=REWIND_SECONDS
            ),
        )
    player.data.pop("base:wounds", None)
    player.heal(lost)
    return True


PROPS = (
    Prop(
        "lit_bomb", sprite="bomb",
        components=(
            LOBBED, Light(radius=30, flicker=0.3),
            Strike(
                seconds=0.9, radius=36, damage=55, damage_type="crush", mask=BREAKABLE_OR_FOE,
                effect="explosion", sound="explosion", shake=5,
            ),
        ),
    ),
    Prop(
        "thrown_oil", sprite="oil_flask",
        components=(
            LOBBED,
            Strike(
                seconds=0.6, radius=34, damage=3, mask=Layer.ENEMY, status="oiled",
                effect="oil_splash", sound="shatter",
            ),
        ),
    ),
    Prop(
        "strewn_caltrops", sprite="strewn_caltrops", flat=True, behaviour=prick,
        components=(LOBBED, Lifetime(seconds=7)),
    ),
)  # fmt: skip

ITEMS = (
    Item(
        "potion", sprite="potion", description=f"Drink it for {POTION_HEALTH} health.",
        use=drink, consumed=True, price=18, weight=2,
    ),
    Item(
        "bomb", sprite="bomb", description="Throw it. The blast hurts only your foes.",
        use=lambda player: lob(player, "base:lit_bomb"), consumed=True, sound="swing", price=12,
    ),
    Item(
        "oil_flask", sprite="oil_flask", description="Slows a crowd, which takes double from fire.",
        use=lambda player: lob(player, "base:thrown_oil"), cooldown=9, sound="swing", price=25,
    ),
    Item(
        "caltrops", sprite="caltrops", description="A patch that pricks and pins all that walk.",
        use=lambda player: lob(player, "base:strewn_caltrops"), cooldown=12, sound="scatter",
        price=25,
    ),
    Item(
        "blink_stone", sprite="blink_stone", description="Leap over pits and foes to your aim.",
        use=blink, cooldown=3, energy=10, sound="blink", price=25,
    ),
    Item(
        "frost_bell", sprite="bell", description="Ring it to shatter shots and chill all nearby.",
        use=ring_bell, cooldown=10, energy=20, sound="bell", rarity=2, price=35,
    ),
    Item(
        "war_horn", sprite="war_horn", description="For 6 s, all friends here deal half again.",
        use=sound_horn, cooldown=18, sound="horn", rarity=2, price=40,
    ),
    Item(
        "hourglass", sprite="hourglass",
        description=f"Undoes the wounds of the last {REWIND_SECONDS} seconds.",
        use=rewind, on={Damaged: note_wound}, cooldown=45, sound="rewind", rarity=3, price=60,
    ),
)  # fmt: skip
