"""Filters change or cancel what is about to happen; and shots, looks and bots by their handles."""

import pytest

from support.saves import reloaded
from torchfall import api
from torchfall.engine.players import set_aside
from torchfall.protocol.controls import Button
from torchfall.server.bot_players import BotPlayers

SHOOT = {"buttons": Button.USE | Button.HOLD}


def test_an_attack_is_changed_or_cancelled_for_heroes_and_scripts_alike(modded):
    game = modded(
        """game.on("attack", function(e)
          storage.weapon = e.weapon
          if storage.peace then e.cancelled = true end
          e.projectile, e.count, e.spread, e.angle, e.damage = "base:bolt", 3, 20, 90, 7
        end)"""
    )
    fired, uses = game.record(api.Fired), game.record(api.Used)
    game.run(**SHOOT)
    assert game.storage()["weapon"] == "base:sword"
    game.spawn("test:dummy", 40).shoot("base:arrow", 0)
    game.run()
    for volley in fired:
        assert [(s.projectile, round(s.angle), s.damage) for s in volley.shots] == [
            ("base:bolt", angle, 7) for angle in (80, 90, 100)
        ]
    game.lua("@subject storage.peace = true")
    game.run(60, **SHOOT)
    assert (len(fired), len(uses), game.faults) == (2, 1, [])


def test_a_heal_and_a_status_are_changed_or_cancelled(modded):
    game = modded(
        """game.on("heal", function(e) e.amount, e.cancelled = e.amount * 2, e.amount == 1 end)
        game.on("status", function(e)
          e.cancelled = e.target.definition.id == "test:dummy"
          e.status, e.seconds = "base:poisoned", 0.5
        end)"""
    )
    player, dummy = game.player, game.spawn("test:dummy", 60)
    player.health = 10
    game.lua("me:heal(5) me:heal(1) me:apply('base:burning')")
    dummy.apply("base:burning")
    game.run()
    assert player.health == 20 and player.has("base:poisoned")
    assert not (
        player.has("base:burning") or dummy.has("base:burning") or dummy.has("base:poisoned")
    )
    game.run(31)
    assert not player.has("base:poisoned")


def test_a_death_is_called_off_and_a_hit_tells_its_overkill(modded):
    game = modded(
        """game.on("death", function(e)
          e.cancelled, e.health, storage.spent = not storage.spent, 30, true
        end)"""
    )
    player, hits, deaths = game.player, game.record(api.Damaged), game.record(api.Died)
    player.health = 10
    player.damage(25)
    game.run()
    assert (player.health, hits[0].overkill, deaths) == (30, 15, [])
    assert player.immune_seconds == pytest.approx(0.7, abs=0.02)
    player.immune_seconds = 0
    player.damage(30)
    game.run()
    assert not player.alive and hits[1].overkill == 0


def test_a_pickup_is_changed_refused_or_fetched_and_a_refused_sale_is_free(modded):
    game = modded(
        """game.on("take", function(e)
          e.coins, e.cancelled = 9, e.entity.definition.id == "base:whip"
        end)"""
    )
    game.spawn("base:coin")
    game.player.pick_up(game.spawn("base:coin", 100))
    whip = game.spawn("base:whip", 4)
    whip.price = 5
    game.run(5)
    game.run(buttons=Button.INTERACT)
    assert (game.player.coins, whip.alive, game.player.count("base:whip")) == (18, True, 0)


def test_a_spawn_is_replaced_or_cancelled_before_anyone_hears_of_it(modded):
    game = modded(
        """local instead = { ["base:bat"] = "base:slime", ["base:coin"] = "base:whip" }
        game.on("spawn", function(e)
          e.cancelled, e.thing = e.thing == "base:pot", instead[e.thing] or e.thing
        end)"""
    )
    spawned = game.record(api.Spawned)
    bat, coin, pot = (game.spawn(f"base:{each}", 80) for each in ("bat", "coin", "pot"))
    game.run()
    assert [each.entity.definition.id for each in spawned] == ["base:slime", "base:whip"]
    assert spawned[0].entity is bat and not (coin.alive or pot.alive)


def test_a_wave_and_an_offer_of_the_crawl_are_changed(modded, registry):
    game = modded(
        """game.on("wave", function(e)
          e.enemies, e.cancelled = { "base:bat", "base:bat" }, e.remaining > 0
        end)
        game.on("offer", function(e) e.relics = { "base:wrath_chalice" } end)""",
        base=registry,
        mode="base:crawl",
    )
    game.player.invulnerable, deaths = True, game.record(api.EnemyDied)
    game.visit("fight")
    game.win_fight()
    assert [each.enemy.definition.id for each in deaths] == ["base:bat"] * 2
    game.world.emit(api.Interacted(game.player, game.spawn("base:relic_offer")))
    game.run()
    assert [card.id for card in game.player.open_menu.cards] == ["base:wrath_chalice"]
    assert game.faults == []


def test_a_shot_is_turned_on_its_shooter_and_its_handle_outlives_it(modded):
    game = modded("")
    shooter = game.spawn("test:dummy", 60)
    first, shot = shooter.launch("base:bolt", 90), shooter.launch("base:bolt", 180)
    first.remove()
    game.run(10)
    game.lua(
        "for _, s in ipairs(me.room:shots_near(me.x, me.y, 60, { harming = me })) do"
        " s.source, s.angle, s.speed, s.damage = me, s.angle + 180, 200, 3 end"
    )
    assert (shot.source, round(shot.speed), first.alive) == (game.player, 200, False)
    game.run(30)
    assert shooter.max_health - shooter.health == 3 and game.player.damage_taken == 0
    shot.damage = 9
    assert (shot.alive, shot.damage, shot.projectile) == (False, 3, "base:bolt")


def test_an_entity_gets_its_own_behaviour_back(modded):
    game = modded("")
    slime = game.spawn("base:slime", 90)
    slime.behave(None)
    game.run(60)
    still = slime.distance_to(game.player)
    slime.restore_behaviour()
    game.run(120)
    assert still == 90 and slime.distance_to(game.player) < 70


def test_a_look_a_camera_and_having_no_body_are_saved(modded):
    game = modded("")
    game.lua(
        "me.tint, me.scale, me.turn, me.opacity, me.has_body = '#ff0000', 2, 45, 0.5, false"
        " me:set_camera{ free = true } me.hidden_widgets = { 'base:map' } me.room.fog = true"
    )
    pose = game.player.row.pose
    player = reloaded(game, game.mods).player
    assert (player.tint, player.scale, player.turn, player.opacity) == ("#ff0000", 2, 45, 0.5)
    assert player.row.pose == pose != 0 and player.room.fog
    assert player.alive and not player.has_body and list(player.hidden_widgets) == ["base:map"]


def test_nothing_finds_or_hits_a_player_with_no_body(modded):
    game = modded("")
    player, slime = game.player, game.spawn("base:slime", 4)
    player.has_body = False
    slime.shoot("base:bolt", 180, count=8, spread=360)
    game.room.blast(player.x, player.y, 50, 5, source=slime)
    game.run(60)
    assert player.damage_taken == 0 and player.alive
    assert slime.nearest_foe() is slime.nearest_player() is None
    assert player not in game.room.near(player.x, player.y, 99) + game.room.entities(slime.foes)
    player.has_body = True
    assert slime.nearest_foe() is player and not player.actions_only


def test_a_bot_walks_to_its_own_objective_while_it_fights_and_can_be_removed(modded):
    game = modded("")
    game.lua("game.add_bot('Robo', 'base:ranger')")
    bots, (_, bot) = BotPlayers(game.world), game.world.players
    foe, flag = game.spawn("test:dummy", 70), game.spawn("base:summoning", -90)
    flag.behave(None)
    bot.objective = api.Objective("Fetch", flag)
    for _ in range(180):
        bots.play()
        game.run()
    assert bot.is_bot and bot.distance_to(flag) < 8 and foe.health < foe.max_health
    game.world.remove_bot(bot)
    assert bots.play() == [] and game.world.players == [game.player]
    with pytest.raises(api.Mistake, match="only a bot"):
        game.lua("game.remove_bot(me)")


FLOOR = """
local crypt = game.find("floor_plans", "base:crypt")
game.floor_plan("%s", { %s, ground = crypt.ground, wall = crypt.wall, plan = crypt.plan })
"""


def test_floors_of_several_mods_are_put_between_others_and_none_is_renumbered(modded, registry):
    files = {
        "b": FLOOR % ("vault", "after_floor = 2"),
        "a": FLOOR % ("well", "after_floor = 2"),
        "c": FLOOR % ("drain", "after = 'a:well'") + FLOOR % ("coda", "after_floor = 4"),
    }
    game, route, maps = modded(files, base=registry, mode="base:crawl"), [], set()
    for step in range(7):
        game.lua("game.emit('floor_cleared')")
        game.run(2)
        world = (reloaded(game, game.mods) if step == 2 else game).world
        route.append((world.floor, world.floors_cleared, world.current_floor_plan.id.split(":")[0]))
        maps.add(tuple(world.room_plans))
    assert route == [
        *((2, 1, mod) for mod in ("base", "a", "c", "b")),
        (3, 2, "base"),
        (4, 3, "base"),
        (4, 3, "c"),
    ]
    assert len(maps) == 7 and game.faults == []


def test_one_hit_of_a_volley_kills_and_the_death_has_its_cause(modded):
    game = modded("")
    hits, deaths, bat = (
        game.record(api.Damaged),
        game.record(api.EnemyDied),
        game.spawn("base:bat", 20),
    )
    game.player.shoot("base:arrow", 0, count=3, damage=bat.health / 2)
    game.run(10)
    assert [hit.killed for hit in hits] == [False, True] and deaths[0].cause == "base:arrow"


def test_a_companion_goes_through_doors_and_floors_and_waits_for_its_master(modded, registry):
    pet = """game.prop("pet", { sprite = "base:bat", speed = 90, components = { companion = {} },
      behaviour = function(self) while true do self:chase(5, { target = self.master }) end end })"""
    game = modded(pet, base=registry, mode="base:crawl", heroes=("base:knight",) * 2)
    pets = [game.spawn("subject:pet") for _ in range(3)]
    pets[0].master, pets[1].master = game.players
    game.run(5)
    room = game.visit("chest")
    assert [each.room is room for each in pets] == [True, False, False]
    set_aside(game.players[1])
    game.world.open_floor(2)
    game.run(30)
    assert [each.alive and each.room is game.room for each in pets] == [True, True, False]
    assert pets[0].distance_to(game.player) < 8 and game.faults == []


def test_a_point_behind_a_pit_is_reached_only_by_what_flies(modded):
    game = modded("")
    game.room.paint("pit", [(5, row) for row in range(40)])
    bat = game.spawn("base:bat")
    assert bat.can_reach(56, 56) and not game.player.can_reach(56, 56)
    assert game.player.can_reach(120, 56) and not game.player.can_reach(88, 56)
