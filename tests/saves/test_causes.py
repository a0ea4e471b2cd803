from support.saves import reloaded
from torchfall import api
from torchfall.protocol.controls import Button


def use(game, gear, ticks):
    game.player.give(gear)
    slot = [each and each.id for each in game.player.slots].index(gear)
    game.run(buttons=Button.USE | Button.HOLD, slot=slot, aim_x=20)
    game.run(ticks, slot=slot, aim_x=20)


def test_causes_outlast_a_save(modded):
    game = modded({})
    game.spawn("test:dummy", 20).add((api.Collider(mass=1e6),))
    use(game, "base:blowpipe", 30)
    use(game, "base:bomb", 5)
    hits = reloaded(game, game.mods).record(api.Damaged)
    game.run(70)
    told = {(hit.cause, hit.status) for hit in hits}
    assert told == {("base:dart", "base:poisoned"), ("base:bomb", "")}
