"""Each event does what its choices say."""

import pytest

from support.crawls import TWO, crawl, gear_in
from torchfall import api
from torchfall_dungeon import EventChosen


class Visit:
    """A knight with 50 coins and 100 of 120 health, and a friend, in a bare room."""

    def __init__(self, bench):
        self.bench, self.game, self.player = bench, bench.game, bench.player
        bench.game.open_floor(1, [api.RoomPlan(0, 0, "bare", 0)])
        bench.step()

    def ask(self, host, label, player):
        self.game.emit(api.Interacted(player, host))
        self.bench.step()
        if self.bench.options(player):
            self.bench.pick(player, label)
            self.bench.step(2)

    def choose(self, event, label):
        """Gives the change in coins, health and full health."""
        player, host = self.player, self.bench.spawn(f"base:{event}", 0, 48)
        player.coins, player.max_health, player.health = 50, 120, 100
        self.ask(host, label, player)
        host.remove()
        return player.coins - 50, player.health - 100, player.max_health - 120

    def rare_gear(self):
        return [type(e.definition) for e in gear_in(self.bench.room) if e.definition.rarity > 1]


@pytest.fixture
def visit(make_bench):
    return Visit(crawl(make_bench, TWO))


def test_the_prisoner(visit):
    assert visit.choose("prisoner", "Take her purse") == (15, 0, 0)
    assert visit.choose("prisoner", "Bend the bars") == (0, -12, 0)
    assert visit.rare_gear() == [api.Item]
    assert visit.choose("prisoner", "Feed the lock")[0] == -25 and len(visit.player.relics) == 1


def test_the_gambler(visit):
    assert {visit.choose("gambler", "Stake coins")[0] for _ in range(12)} == {-15, 25}
    lost = []
    for _ in range(12):
        change = visit.choose("gambler", "Stake blood")
        lost += [] if visit.player.relics else [change]
        for relic in visit.player.relics:
            visit.player.take_away(relic.id)
    assert 0 < len(lost) < 12 and set(lost) == {(0, -20, 0)}


def test_the_pact(visit):
    assert visit.choose("pact", "Sign in blood")[2] == -20 and visit.player.relics[0].rarity > 1
    assert visit.choose("pact", "Sign unread")[0] >= 40 and "curse" in visit.player.relics[1].tags


def test_the_dead_smith(visit):
    weapon = visit.player.holding(visit.player.held.id)
    assert (visit.choose("dead_smith", "Pay his fee"), weapon.level) == ((-20, 0, 0), 2)
    assert (visit.choose("dead_smith", "Quench it in blood"), weapon.level) == ((0, -25, 0), 4)


def test_the_pedlar(visit):
    assert visit.choose("pedlar", "Buy the sack") == (-18, 0, 0) and visit.rare_gear() == [api.Item]
    assert visit.choose("pedlar", "Sell a weapon") == (0, 0, 0)
    visit.player.give("base:bow")
    held = visit.player.held
    assert visit.choose("pedlar", "Sell a weapon") == (30, 0, 0)
    assert [each for each in visit.player.slots[:2] if each] == [held]


@pytest.mark.parametrize(
    ("label", "now", "coins", "health"), [("Lend", -20, 95, 100), ("Borrow", 40, 0, 95)]
)
def test_the_moneylender(visit, label, now, coins, health):
    assert visit.choose("moneylender", label) == (now, 0, 0)
    visit.player.coins = 50
    for number in (2, 3):
        visit.game.open_floor(number)
        visit.bench.step()
    assert (visit.player.coins, visit.player.health) == (coins, health)


def test_the_mapmaker(visit):
    east, west = api.Side.EAST, api.Side.WEST
    visit.game.open_floor(1, [api.RoomPlan(0, 0, "bare", east), api.RoomPlan(1, 0, "secret", west)])
    assert visit.choose("mapmaker", "Buy her notes") == (-8, 0, 0)
    assert visit.bench.marks(visit.player) == {(0, 0, "base:map_secret"), (1, 0, "base:map_lamp")}
    assert visit.choose("mapmaker", "Tell of your way") == (10, 0, 0)
    assert "three dead lamps" in visit.bench.heard(visit.player)


def test_the_magpie(visit):
    assert visit.choose("magpie", "Sell a relic") == (0, 0, 0)
    visit.choose("magpie", "Swap an item")
    assert len(visit.player.relics) == 1 and not any(visit.player.slots[2:])
    assert visit.choose("magpie", "Sell a relic")[0] == 50 and not visit.player.relics


def test_the_mirror(visit):
    visit.player.give("base:owl_quill")
    assert visit.choose("mirror", "Reach in") == (0, 0, -12)
    assert visit.player.count("base:owl_quill") == 2
    visit.choose("mirror", "Hold it up")
    assert sum(visit.player.count(each.id) for each in visit.player.relics) == 2
    assert visit.player.relics[-1].rarity > 1


def test_the_stewpot(visit):
    assert visit.choose("stewpot", "Gnaw the bone") == (0, 8, 8)
    visit.player.max_health, visit.player.health = 120, 10
    visit.ask(visit.bench.spawn("base:stewpot", 0, 48), "Eat the stew", visit.player)
    assert visit.player.health == 70


def test_the_sleeping_drake(visit):
    assert visit.choose("sleeping_drake", "Take a handful") == (12, 0, 0)
    tries = {visit.choose("sleeping_drake", "Take an armful") for _ in range(12)}
    assert tries == {(40, 0, 0), (40, -25, 0)}


def test_the_fallen_knight(visit):
    visit.choose("fallen_knight", "Take his blade")
    assert visit.rare_gear() == [api.Weapon] and visit.player.has("base:cursed")
    visit.choose("fallen_knight", "Say the rites")
    for rises in (True, False):
        visit.player.kill()
        visit.bench.step(2)
        assert visit.player.alive == rises


def test_each_player_chooses_once_and_a_refusal_uses_up_nothing(visit):
    (first, second), heard = visit.bench.players, visit.bench.record(EventChosen)
    host = visit.bench.spawn("base:prisoner", 0, 48)
    for player, label in [
        (first, "Feed the lock"),
        *[(first, "Take her purse")] * 2,
        (second, "Bend the bars"),
    ]:
        visit.ask(host, label, player)
    assert heard == [
        EventChosen(first, "base:prisoner", "Take her purse"),
        EventChosen(second, "base:prisoner", "Bend the bars"),
    ]


def test_a_floor_has_one_or_two_and_none_comes_twice(make_bench):
    bench, met = crawl(make_bench), []
    for number in range(2, 6):
        rooms = [bench.visit(plan) for plan in bench.plans if plan.type == "event"]
        here = [e.definition for r in rooms for e in r.entities() if "event" in e.definition.tags]
        assert len(here) in (1, 2)
        met += [each.id for each in here]
        bench.game.open_floor(number)
    assert len(set(met)) == len(met)
    assert len({each.sprite for each in bench.game.content(api.Prop, "event")}) == 12
