"""What a run keeps, and what it takes on, when mods change under it."""

from support.worlds import Playing
from torchfall import api

WALKER = """
game.enemy("walker", { sprite = "base:slime", health = %d, touch_damage = 0, behaviour = function(self)
  self.data.starts = (self.data.starts or 0) + 1
  while true do self:steer(%d, 60) end
end })
game.on("tick", function() storage.ticks = (storage.ticks or 0) + 1 end)
game.on("resumed", function() storage.resumed = (storage.resumed or 0) + 1 end)
"""


def test_living_enemies_take_on_an_edit_and_storage_is_kept(modded):
    game = modded({"subject": WALKER % (10, 0), "other": WALKER % (10, 0)})
    walker, bystander = game.spawn("subject:walker", 40), game.spawn("other:walker", 40, 40)
    walker.health = 5
    game.run(10)
    game.save({"subject": WALKER % (40, 90)})
    x, y = walker.x, walker.y
    game.run(10)
    assert (round(walker.x - x), round(walker.y - y), walker.health, walker.max_health) == (
        0,
        10,
        20,
        40,
    )
    assert game.storage() == {"ticks": 20, "resumed": 1} and game.storage("other") == {"ticks": 20}
    assert (walker.data, bystander.data) == (
        {"mod:subject": {"starts": 2}},
        {"mod:other": {"starts": 1}},
    )


def test_an_edit_that_does_not_load_leaves_the_old_version_and_its_storage(modded):
    game = modded(WALKER % (10, 0))
    walker = game.spawn("subject:walker", -100)
    for edit in (
        "storage.ticks = -1 error('no')",
        "storage.ticks = -1 game.enemy('a', { sprite = 'x' })",
        "if",
        "while 1 do end",
    ):
        ticks, x = game.storage().get("ticks", 0), walker.x
        game.save({"subject": edit})
        game.run(3)
        assert game.report().state == "outdated" and game.report().errors[0].startswith(
            "subject.lua:1: "
        )
        assert game.storage() == {"ticks": ticks + 3} and walker.x > x
        assert game.mods.notices[-1][1].endswith("The last version that loaded goes on.")
    game.mods.shared.worker.process.kill()
    game.run(3)
    assert game.report().state == "outdated" and game.storage()["resumed"] == 1


def test_a_broken_manifest_leaves_the_old_version_too(modded):
    game = modded({"x/init.lua": WALKER % (10, 0), "x/mod.toml": 'name = "subject"'})
    walker = game.spawn("subject:walker", 40)
    game.save({"x/mod.toml": "name = "})
    assert game.report().state == "outdated" and walker.alive


def test_nothing_of_a_deleted_mod_is_in_play(modded):
    game = modded("""
        game.hero_class("monk", { sprite = "base:knight", weapons = { "stick" } })
        game.weapon("stick", { sprite = "base:sword" })
        game.status_effect("slow", { speed_factor = 0, seconds = 99 })
        game.tile("ice", { sprite = "base:crypt_floor" })
        game.projectile("dart", { sprite = "", status = "slow", on_end = error })
        game.change("enemies", "test:dummy", { health = 10 })
        game.on("spawned", function(event)
          event.entity:on("damage", function(hit) hit.cancelled = true end)
          if event.entity.layer == game.Layer.ENEMY then
            event.entity:behave(function(self) while true do self:steer(90, 5) end end)
          end
        end)
    """, heroes=("subject:monk",))  # fmt: skip
    dummy, stick = game.spawn("test:dummy", 40), game.spawn("subject:stick", -60)
    game.player.apply("subject:slow")
    game.room.set_tile(60, 60, "subject:ice")
    game.run(3)
    game.player.shoot("subject:dart", 0)
    (game.folder / "subject.lua").unlink()
    game.mods.refresh()
    y = dummy.y
    game.run(40)
    assert (game.player.definition.id, game.player.slots[0], stick.alive) == (
        "base:knight",
        None,
        False,
    )
    assert game.player.row.speed > 0 and (dummy.y, dummy.health) == (y, 990) and game.faults == []


def test_a_modes_rules_are_set_anew_and_its_run_waits_without_it(modded):
    mode = """
        game.mode("race", { won = function() end, lost = function() end, setup = function()
          game.every(0.1, function() storage.%s = true end)
        end })
    """
    game = modded(mode % "old", mode="subject:race")
    game.save({"subject": mode % "new"})
    game.run(10)
    assert game.storage() == {"new": True}
    game.save({"subject": ""})
    assert game.world.lacks_its_mode and game.world.outcome is None


def test_each_run_begins_afresh(modded):
    game = modded(
        'local runs = 0\ngame.on("run_started", function() runs = runs + 1 storage[#storage + 1] = runs end)'
    )
    game.mods.update(None)
    again = Playing(game.mods.registry, "test:calm")
    assert game.storage() == again.world.storage("subject") == {1: 1}


def test_a_mended_error_can_be_reported_again(modded):
    game = modded('game.on("tick", function() error("one") end)')
    game.run()
    game.save({"subject": 'game.on("tick", function() error("two") end)'})
    game.run()
    assert game.faults == ["subject, subject.lua:1: two"]


def test_a_mod_dropped_into_a_run_changes_what_is_there(modded):
    game = modded({})
    dummy = game.spawn("test:dummy", 40)
    game.save(
        {
            "subject": 'game.change("enemies", "test:dummy", { components = { lifetime = { seconds = 0.2 } } })'
        }
    )
    assert dummy.get(api.Lifetime)
    game.run(20)
    assert not dummy.alive
