"""Events in which someone trades: a pedlar, a moneylender, a mapmaker and a magpie."""

from torchfall.api import Entity, FloorOpened, Game, Item, Player, Side, tr, trn
from torchfall_dungeon import lair
from torchfall_dungeon.events.choices import Choice, drop_rare, event, give_relic, no_relic
from torchfall_dungeon.floors import beside

SACK_PRICE, WEAPON_PRICE = 18, 30
DEPOSIT, RETURN, LOAN, DEBT = 20, 45, 40, 55
MAP_PRICE, RUMOUR_PAY = 8, 10
RELIC_PRICE = 50


def _open_sack(host: Entity, player: Player) -> str:
    drop_rare(host, player, Item)
    return tr("No refunds.")


def _sell_spare(host: Entity, player: Player) -> str:
    first, second = player.slots[:2]
    spare = first if player.held is second else second
    assert spare
    player.take_away(spare.id)
    player.coins += WEAPON_PRICE
    return tr("Your {weapon} goes on top of the pack.", weapon=spare.name)


def _no_spare(player: Player) -> str:
    return "" if all(player.slots[:2]) else tr("You have no second weapon.")


def _book(player: Player, amount: int) -> None:
    player.data["base:account"] = player.data.get("base:account", 0) + amount


def _lend(host: Entity, player: Player) -> str:
    _book(player, RETURN)
    return tr("The toad swallows your coins, for safe keeping.")


def _borrow(host: Entity, player: Player) -> str:
    player.coins += LOAN
    _book(player, -DEBT)
    return tr("The coins are damp.")


def _settle(player: Player) -> None:
    """What cannot be paid in coins is taken in health, but never the last of it."""
    if amount := player.data.pop("base:account", 0):
        short = max(0, -amount - player.coins)
        player.coins += amount + short
        if short and player.alive:
            player.health = max(1, player.health - short)
        player.tell(
            trn("The toad pays {n} coin.", "The toad pays {n} coins.", amount)
            if amount > 0
            else trn("The toad collects {n} coin.", "The toad collects {n} coins.", -amount)
        )


def _chart(host: Entity, player: Player) -> str:
    game = host.game
    hidden = [plan for plan in game.room_plans if plan.type == "secret"]
    for plan in hidden:
        for side in (side for side in Side if plan.doors & side):
            game.mark_map(
                *beside((plan.x, plan.y), side), "base:crack", "base:map_secret", owner=player
            )
    if lamp := lair.lamp_room(game):
        game.mark_map(lamp.x, lamp.y, "base:lamp", "base:map_lamp", owner=player)
    return (
        tr("She marks your map.")
        if hidden
        else tr("She marks your map. This floor has no cracked wall.")
    )


def _tell_of_travels(host: Entity, player: Player) -> str:
    player.coins += RUMOUR_PAY
    return tr(
        "In return she whispers: light three dead lamps, and the last throne has a back door."
    )


def _sell_relic(host: Entity, player: Player) -> str:
    relic = player.relics[-1]
    player.take_away(relic.id)
    player.coins += RELIC_PRICE
    return tr("Your {relic} goes into the nest.", relic=relic.name)


def _swap_item(host: Entity, player: Player) -> str:
    item = min((each for each in player.slots[2:] if each), key=lambda each: each.price)
    player.take_away(item.id)
    return tr(
        "Your {item} goes into the nest. {outcome}", item=item.name, outcome=give_relic(player)
    )


def setup(game: Game) -> None:
    def settle_all(event: FloorOpened) -> None:
        for player in game.players:
            _settle(player)

    game.on(FloorOpened, settle_all)


PROPS = (
    event(
        "pedlar",
        tr("The pedlar"),
        tr("The pack is larger than he is. He buys anything, and sells only what is in the sack."),
        "#806030",
        Choice(
            tr("Buy the sack"),
            trn("Pay {n} coin, for a rare item.", "Pay {n} coins, for a rare item.", SACK_PRICE),
            _open_sack,
            coins=SACK_PRICE,
        ),
        Choice(
            tr("Sell a weapon"),
            trn(
                "Lose the weapon that is not in your hand, for {n} coin.",
                "Lose the weapon that is not in your hand, for {n} coins.",
                WEAPON_PRICE,
            ),
            _sell_spare,
            lacks=_no_spare,
        ),
    ),
    event(
        "moneylender",
        tr("The moneylender"),
        tr("A toad sits on a strongbox. All accounts are settled on the next floor."),
        "#406030",
        Choice(
            tr("Lend"),
            trn(
                "Pay {n} coin, and get {repaid} on the next floor.",
                "Pay {n} coins, and get {repaid} on the next floor.",
                DEPOSIT,
                repaid=RETURN,
            ),
            _lend,
            coins=DEPOSIT,
        ),
        Choice(
            tr("Borrow"),
            trn(
                "Gain {n} coin. Pay {debt} on the next floor, in health if need be.",
                "Gain {n} coins. Pay {debt} on the next floor, in health if need be.",
                LOAN,
                debt=DEBT,
            ),
            _borrow,
        ),
    ),
    event(
        "mapmaker",
        tr("The mapmaker"),
        tr("A mole has felt her way along every wall here, and knows which ones ring hollow."),
        "#706040",
        Choice(
            tr("Buy her notes"),
            tr(
                "Pay {map_price} coins. Your map shows this floor's cracked wall and its dead"
                " lamp.",
                map_price=MAP_PRICE,
            ),
            _chart,
            coins=MAP_PRICE,
        ),
        Choice(
            tr("Tell of your way"),
            trn("Gain {n} coin, and a rumour.", "Gain {n} coins, and a rumour.", RUMOUR_PAY),
            _tell_of_travels,
        ),
    ),
    event(
        "magpie",
        tr("The magpie"),
        tr("It has a nest full of other people's treasures, and likes yours better."),
        "#485878",
        Choice(
            tr("Sell a relic"),
            trn(
                "Lose your newest relic, for {n} coin.",
                "Lose your newest relic, for {n} coins.",
                RELIC_PRICE,
            ),
            _sell_relic,
            lacks=no_relic,
        ),
        Choice(
            tr("Swap an item"),
            tr("Lose your cheapest item, and gain a relic."),
            _swap_item,
            lacks=lambda player: "" if any(player.slots[2:]) else tr("You have no item."),
        ),
    ),
)
