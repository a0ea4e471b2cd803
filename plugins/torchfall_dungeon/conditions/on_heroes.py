"""The conditions that weigh on the players, or on what they find."""

from torchfall.api import (
    Dashed,
    FloorOpened,
    Game,
    Light,
    Loot,
    Price,
    Prop,
    StatusEffect,
    Strike,
    tr,
    trn,
)
from torchfall_dungeon.conditions.on_foes import condition, is_its_turn
from torchfall_dungeon.exits import FloorCleared

USURY_RISE, TOLL = 0.5, 0.5
TORCH_SECONDS, TORCH_WARNING, BENIGHTED_DAMAGE = 240, 30, 1.25
TREMOR_EVERY, TREMOR_DAMAGE = 10, 6
WOUND_SHARE, LEAST_HEALTH = 0.1, 30
WINDED_SECONDS, WINDED_SPEED = 0.6, 0.6


def withhold_hearts(game: Game, loot: Loot) -> None:
    giver = loot.source.definition if loot.source else None
    is_common = loot.thing == "base:heart" and giver and "fight" in giver.tags
    if is_common and is_its_turn(game, "famine", 2):
        loot.cancelled = True


def raise_price(game: Game, price: Price) -> None:
    price.amount = round(price.amount * (1 + USURY_RISE))


def take_toll(game: Game, event: FloorCleared) -> None:
    for player in () if event.leaving else game.players:
        if toll := int(player.coins * TOLL):
            player.coins -= toll
            player.tell(
                trn(
                    "The stairs take a toll of {n} coin.",
                    "The stairs take a toll of {n} coins.",
                    toll,
                )
            )


def gutter(game: Game) -> None:
    kept = game.storage("dungeon")
    left = TORCH_SECONDS - (game.time - kept.get("floor_began", 0))
    if left <= TORCH_WARNING and kept.get("torch_warned") != game.floor:
        kept["torch_warned"] = game.floor
        game.announce("", tr("Your torches begin to gutter"))
    for player in game.players if left <= 0 else ():
        player.apply("base:benighted")


def shake_loose(game: Game) -> None:
    """One stone for each room with a fight, so that a party is not rained on."""
    if int(game.time) % TREMOR_EVERY:
        return
    for room in (each for each in game.rooms if each.locked and each.players):
        victim = game.random("conditions").choice(room.players)
        room.spawn("base:falling_stone", victim.x, victim.y)


def scar(game: Game) -> None:
    for player in game.players:
        data, taken = player.data, player.damage_taken
        loss = WOUND_SHARE * (taken - data.get("base:scarred_for", taken))
        data["base:scarred_for"] = taken
        if (loss := min(loss, player.max_health - LEAST_HEALTH)) > 0:
            player.max_health -= loss
            player.health = min(player.health, player.max_health)
            data["base:open_wounds"] = data.get("base:open_wounds", 0) + loss


def close_wounds(game: Game, event: FloorOpened) -> None:
    for player in game.players:
        player.max_health += player.data.pop("base:open_wounds", 0)


def forget(game: Game, event: FloorCleared) -> None:
    for player in () if event.leaving else game.players:
        if player.relics:
            relic = game.random(f"conditions/{player.id}").choice(player.relics)
            player.take_away(relic.id)
            player.tell(tr("You have lost your {relic} on the stairs.", relic=relic.name))


def wind(game: Game, event: Dashed) -> None:
    event.player.apply("base:winded")


CONDITIONS = (
    condition(
        "famine",
        icon="condition_famine",
        embers=20,
        description="Common foes leave half as many hearts.",
        on={Loot: withhold_hearts},
    ),
    condition(
        "usury",
        icon="condition_usury",
        embers=10,
        description="Wares cost half again as much, and the stairs take half of your coins.",
        on={Price: raise_price, FloorCleared: take_toll},
    ),
    condition(
        "guttering",
        icon="condition_guttering",
        embers=20,
        description="After four minutes on a floor, you take a quarter more damage there.",
        each_second=gutter,
    ),
    condition(
        "tremors",
        icon="condition_tremors",
        embers=10,
        description="In a fight, stones fall from the roof where you stand.",
        each_second=shake_loose,
    ),
    condition(
        "open_wounds",
        icon="condition_open_wounds",
        description=f"{WOUND_SHARE:.0%} of the damage that you take comes off your full health,"
        " until the next floor.",
        each_second=scar,
        on={FloorOpened: close_wounds},
    ),
    condition(
        "forgetting",
        icon="condition_forgetting",
        description="Each of you loses a relic on the stairs.",
        on={FloorCleared: forget},
    ),
    condition(
        "leaden_feet",
        icon="condition_leaden_feet",
        embers=10,
        description="After a dash, you are slow for a moment.",
        on={Dashed: wind},
    ),
)
STATUS_EFFECTS = (
    StatusEffect(
        "benighted",
        description="Takes a quarter more damage.",
        seconds=1.5,
        vulnerability=BENIGHTED_DAMAGE,
        prop="hex",
    ),
    StatusEffect(
        "winded", description="Moves slowly.", seconds=WINDED_SECONDS, speed_factor=WINDED_SPEED
    ),
)
PROPS = (
    Prop(
        "falling_stone",
        name="A falling stone",
        sprite="danger",
        flat=True,
        tags=("unlisted",),
        components=(
            Strike(seconds=1.1, radius=17, damage=TREMOR_DAMAGE, effect="shockwave", sound="slam"),
            Light(radius=32, colour="#803030", height=0),
        ),
    ),
)
