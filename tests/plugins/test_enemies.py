"""Every enemy and boss does what its description says, to a player who stands still."""

import math

import pytest

from support.claims import Claims, lost, shots, things
from torchfall import api
from torchfall.content.plugins import load_content
from torchfall_bestiary.moves import beam_along

claims = Claims()
ENEMIES = load_content()["enemies"]


def pose(foe):
    return foe.world.registry.animations[foe.row.state]


def await_pose(arena, foe, name):
    arena.until(lambda: pose(foe) == name)


def await_shots(arena, kind):
    arena.until(lambda: len(shots(arena, kind)))
    return shots(arena, kind)


def headings(flying):
    return sorted(api.direction(shot["vx"], shot["vy"]) for shot in flying)


def speed_of_attack(arena, foe):
    await_pose(arena, foe, "windup")
    await_pose(arena, foe, "attack")
    return math.hypot(foe.row.vx, foe.row.vy)


@claims("skeleton")
def _(arena, foe):
    await_pose(arena, foe, "windup")
    assert foe.distance_to(arena.player) < 40 and speed_of_attack(arena, foe) > 3 * foe.speed


@claims("bat")
def _(arena, foe):
    arena.room.paint("pit", set(api.rectangle(2, 2, 27, 17)) - {(15, 10)})
    assert speed_of_attack(arena, foe) > 2 * foe.speed
    assert abs(api.turn(0, arena.player.angle_to(foe))) > 30


@claims("cultist")
def _(arena, foe):
    fan = await_shots(arena, "base:bolt")
    assert len(set(headings(fan))) == 3 and abs(foe.y - arena.player.y) > 15


@claims("tomb_guard")
def _(arena, foe):
    arena.run(5)
    assert (arena.dealt(foe, "slash"), arena.dealt(foe, "crush")) == (0, 10)
    await_pose(arena, foe, "exposed")
    assert arena.dealt(foe, "slash") == 10


@claims("bonecaller")
def _(arena, foe):
    await_shots(arena, "base:skull")
    assert len(things(arena, "base:skeleton")) == 2
    foe.kill()
    arena.run(2)
    assert not things(arena, "base:skeleton")


@claims("slime")
def _(arena, foe):
    assert speed_of_attack(arena, foe) > 2 * foe.speed
    foe.kill()
    arena.run(2)
    assert len(things(arena, "base:slimelet")) == 2


@claims("slimelet")
def _(arena, foe):
    assert speed_of_attack(arena, foe) > speed_of_attack(arena, arena.spawn("base:slime", -100))


@claims("watcher")
def _(arena, foe):
    foe.move_to(arena.player.x + 70, arena.player.y)
    await_shots(arena, "base:needle")
    arena.run(25)
    assert len(shots(arena)) == 3 and foe.distance_to(arena.player) > 105


@claims("puffcap")
def _(arena, foe):
    ring = headings(await_shots(arena, "base:spore"))
    assert ring[-1] - ring[0] > 300 and foe.distance_to(arena.player) < 62


@claims("burrower")
def _(arena, foe):
    arena.run(5)
    assert not arena.dealt(foe)
    await_pose(arena, foe, "attack")
    assert foe.distance_to(arena.player) < 25 and arena.dealt(foe)


@claims("mender")
def _(arena, foe):
    await_shots(arena, "base:bubble")
    patient = arena.spawn("test:dummy", 90, 40)
    patient.health = 500
    arena.until(lambda: patient.health > 515, 400)


@claims("tusker")
def _(arena, foe):
    arena.room.paint("wall", api.rectangle(11, 2, 1, 17))
    assert speed_of_attack(arena, foe) > 5 * foe.speed
    await_pose(arena, foe, "stunned")


@claims("sapper")
def _(arena, foe):
    arena.room.paint("wall", api.rectangle(18, 6, 1, 9))
    arena.until(lambda: things(arena, "base:blast_mark"))
    assert things(arena, "base:blast_mark")[0].distance_to(arena.player) < 1
    assert not foe.sees(arena.player)


@claims("cinderling")
def _(arena, foe):
    kin = arena.spawn("test:dummy", 24, 22)
    arena.until(lambda: not foe.alive, 300)
    arena.run()
    assert lost(kin) > 0


@claims("golem")
def _(arena, foe):
    arena.until(lambda: things(arena, "base:fire_mark"))
    marks = things(arena, "base:fire_mark")
    assert len(marks) >= 6 and all(abs(each.y - foe.y) < 2 and each.x < foe.x for each in marks)


@claims("salamander")
def _(arena, foe):
    await_shots(arena, "base:gout")
    assert len(things(arena, "base:embers")) >= 4
    arena.run(20)
    assert len(set(headings(shots(arena)))) > 2


@claims("marksman")
def _(arena, foe):
    await_pose(arena, foe, "windup")
    arena.run(30, move_y=100)
    arena.run(36)
    assert abs(api.turn(foe.facing, foe.angle_to(arena.player))) < 3
    arena.run(24, move_y=100)
    await_pose(arena, foe, "attack")
    hits = arena.record(api.Damaged)
    arena.run(2)
    assert not hits
    arena.until(lambda: hits)
    assert foe.distance_to(arena.player) > 90 and not len(shots(arena))


@claims("wraith")
def _(arena, foe):
    await_pose(arena, foe, "fade")
    assert not arena.dealt(foe) and foe.x > arena.player.x
    await_pose(arena, foe, "windup")
    assert arena.player.facing == 0 and foe.x < arena.player.x


@claims("yeti")
def _(arena, foe):
    assert await_shots(arena, "base:snowball")["vx"][0] < 0
    arena.player.move_to(arena.player.x, arena.player.y + 80)
    arena.until(lambda: (shots(arena)["vx"] > 0).any(), 240)


@claims("prism")
def _(arena, foe):
    arena.run(5)
    assert arena.dealt(foe) == 2
    await_shots(arena, "base:snowflake")
    arena.run(30)
    assert arena.dealt(foe) == 10 and len(set(headings(shots(arena)))) >= 6


@claims("hound")
def _(arena, foe):
    other = arena.spawn("base:hound", -100)
    await_pose(arena, foe, "howl")
    arena.run(3)
    assert pose(other) == "howl"
    for _ in range(2):
        assert speed_of_attack(arena, foe) > 2 * foe.speed
        arena.run(3)
        assert pose(other) == "attack"


@claims("mimic")
def _(arena, foe):
    arena.run(120)
    assert pose(foe) == "hidden" and arena.dealt(foe)
    for _ in range(3):
        assert not len(shots(arena)) and speed_of_attack(arena, foe) > 3 * foe.speed


@claims("sexton")
def _(arena, foe):
    ring = headings(await_shots(arena, "base:bolt"))
    gaps = sorted((b - a) % 360 for a, b in zip(ring, [*ring[1:], ring[0]], strict=True))
    assert gaps[-1] > 55 and gaps[-2] < 12


@claims("bog_mother")
def _(arena, foe):
    arena.until(lambda: things(arena, "base:slam_mark"))
    (mark,) = things(arena, "base:slam_mark")
    arena.run(30, move_x=-100)
    assert foe.row.z > 40
    await_shots(arena, "base:spore")
    assert foe.distance_to(mark) < 4


@claims("ashen_king")
def _(arena, foe):
    assert len(await_shots(arena, "base:cinder")) >= 16 and pose(foe) != "cast"
    arena.until(lambda: len(shots(arena, "base:cinder")) > 35)


@claims("winter_queen")
def _(arena, foe):
    assert len(await_shots(arena, "base:snowflake")) == 18
    foe.health /= 2
    arena.until(lambda: things(arena, "base:ice_mark"))
    foe.health /= 2
    arena.until(lambda: foe.data["phase"] == 2)
    hits = arena.record(api.Damaged)
    arena.until(lambda: any(hit.source is foe and not len(shots(arena)) for hit in hits))


def test_every_enemy_has_its_claim():
    bosses = [each for each in ENEMIES.values() if "boss" in each.tags]
    assert claims.keys() == ENEMIES.keys() and len(bosses) == 4
    assert sum("fight" in each.tags for each in ENEMIES.values()) >= 20


@pytest.mark.parametrize("name", claims)
def test_an_enemy_does_what_it_says(arena, name):
    arena.player.invulnerable = True
    claims[name](arena, arena.spawn(name, 100))
    assert arena.world.faults.all == []


@pytest.mark.parametrize("name", ENEMIES)
def test_every_enemy_is_animated_has_a_weakness_and_hurts(arena, name):
    definition = ENEMIES[name]
    animations = arena.world.registry["sprites"][definition.sprite].sheet.animations
    assert {"idle", "move", "windup", "attack", "death"} <= animations.keys()
    assert definition.weak_to and definition.resists not in ("", definition.weak_to)
    arena.spawn(name, 30 if "mimic" in definition.tags else 90, 10)
    arena.until(lambda: lost(arena.player), 1500)


@pytest.mark.parametrize("name", [name for name in ENEMIES if "boss" in ENEMIES[name].tags])
def test_a_boss_makes_an_entrance_and_calls_minions_in_a_new_phase(arena, name):
    arena.player.invulnerable, boss = True, arena.spawn(name, 100)
    arena.run(5)
    assert pose(boss) == "rise" and not arena.dealt(boss)
    arena.until(lambda: arena.dealt(boss))
    boss.health *= 0.45
    arena.until(lambda: len(arena.room.entities(api.Layer.ENEMY)) > 1)
    boss.behave(boss.definition.behaviour)  # as after a reload
    arena.run(1200)
    assert boss.data["phase"] == 1 and not boss.invulnerable
    boss.kill()
    arena.run(2)
    assert not arena.room.entities(api.Layer.ENEMY) and arena.world.faults.all == []


def test_the_traits_of_elites(arena):
    def elite(trait, dy):
        (enemy := arena.spawn("test:dummy", 100, dy)).apply(f"base:{trait}")
        return enemy

    swift, ironclad = elite("swift", 120), elite("ironclad", 60)
    mending, volatile = elite("mending", -60), elite("volatile", -120)
    assert swift.row.speed == 1.5 * swift.speed and arena.dealt(ironclad) == 6
    assert arena.dealt(mending)
    volatile.kill()
    arena.run(30)
    assert things(arena, "base:blast_mark")
    arena.until(lambda: not lost(mending), 300)


def test_a_beam_spares_a_player_who_cannot_see_its_source(arena):
    arena.player.move_to(240, 280)
    for distance, hurts in ((235, False), (90, True)):
        beam_along(arena.spawn("test:dummy", 0, -distance), 90, "base:frost_beam", 300, 5)
        arena.run()
        assert bool(lost(arena.player)) == hurts


def test_a_wraith_that_appears_on_a_cornered_player_still_warns_first(arena):
    arena.player.move_to(0, arena.player.y)
    foe = arena.spawn("base:wraith", 100)
    await_pose(arena, foe, "windup")
    arena.run(30)
    assert foe.distance_to(arena.player) < 8 and not lost(arena.player)
