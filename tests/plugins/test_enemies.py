"""The enemies of the crypt, grotto, forge and spire do what their descriptions say."""

import pytest

from support.benches import dealt, play, walking_speed
from support.claims import Claims, lost, things
from support.foes import await_hit, await_pose, await_shots, await_things, speed_of_attack
from torchfall import api
from torchfall_bestiary import torchfall_enemies
from torchfall_bestiary.moves import beam_along

claims = Claims()
EVERYONE = [f"base:{each.id}" for each in torchfall_enemies()]
CLAIMED_ELSEWHERE = {"quarry", "boss", "roamer", "garden", "archive", "abyss"}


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
    assert len(set(fan)) == 3 and abs(foe.y - arena.player.y) > 15


@claims("tomb_guard")
def _(arena, foe):
    arena.step(5)
    assert (dealt(arena, foe, "slash"), dealt(arena, foe, "crush")) == (0, 10)
    await_pose(arena, foe, "exposed")
    assert dealt(arena, foe, "slash") == 10


@claims("bonecaller")
def _(arena, foe):
    await_shots(arena, "base:skull")
    assert len(things(arena, "base:skeleton")) == 2
    foe.kill()
    arena.step(2)
    assert not things(arena, "base:skeleton")


@claims("slime")
def _(arena, foe):
    assert speed_of_attack(arena, foe) > 2 * foe.speed
    foe.kill()
    arena.step(2)
    assert len(things(arena, "base:slimelet")) == 2


@claims("slimelet")
def _(arena, foe):
    assert speed_of_attack(arena, foe) > speed_of_attack(arena, arena.spawn("base:slime", -100))


@claims("watcher")
def _(arena, foe):
    foe.move_to(arena.player.x + 70, arena.player.y)
    await_shots(arena, "base:needle")
    arena.step(25)
    assert len(arena.shots()) == 3 and foe.distance_to(arena.player) > 105


@claims("puffcap")
def _(arena, foe):
    ring = await_shots(arena, "base:spore")
    assert ring[-1] - ring[0] > 300 and foe.distance_to(arena.player) < 62


@claims("burrower")
def _(arena, foe):
    arena.step(5)
    assert not dealt(arena, foe)
    await_pose(arena, foe, "attack")
    assert foe.distance_to(arena.player) < 25 and dealt(arena, foe)


@claims("mender")
def _(arena, foe):
    await_shots(arena, "base:bubble")
    patient = arena.spawn("test:dummy", 90, 40)
    patient.health = 500
    arena.until(lambda: patient.health > 515, 400 / 60)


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
    arena.until(lambda: not foe.alive, 5)
    arena.step()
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
    arena.step(20)
    assert len(set(arena.shots())) > 2


@claims("marksman")
def _(arena, foe):
    await_pose(arena, foe, "windup")
    play(arena, 30, move_y=1)
    arena.step(36)
    assert abs(api.turn(foe.facing, foe.angle_to(arena.player))) < 3
    play(arena, 24, move_y=1)
    await_pose(arena, foe, "attack")
    hits = arena.record(api.Damaged)
    arena.step(2)
    assert not hits
    arena.until(lambda: hits)
    assert foe.distance_to(arena.player) > 90 and not arena.shots()


@claims("wraith")
def _(arena, foe):
    await_pose(arena, foe, "fade")
    assert not dealt(arena, foe) and foe.x > arena.player.x
    await_pose(arena, foe, "windup")
    assert arena.player.facing == 0 and foe.x < arena.player.x


@claims("yeti")
def _(arena, foe):
    assert abs(await_shots(arena, "base:snowball")[0]) > 90
    arena.player.move_to(arena.player.x, arena.player.y + 80)
    arena.until(lambda: any(abs(angle) < 90 for angle in arena.shots()), 4)


@claims("prism")
def _(arena, foe):
    arena.step(5)
    assert dealt(arena, foe) == 2
    await_shots(arena, "base:snowflake")
    arena.step(30)
    assert dealt(arena, foe) == 10 and len(set(arena.shots())) >= 6


@claims("hound")
def _(arena, foe):
    other = arena.spawn("base:hound", -100)
    await_pose(arena, foe, "howl")
    arena.step(3)
    assert arena.animation(other) == "howl"
    for _ in range(2):
        assert speed_of_attack(arena, foe) > 2 * foe.speed
        arena.step(3)
        assert arena.animation(other) == "attack"


@claims("mimic")
def _(arena, foe):
    arena.step(120)
    assert arena.animation(foe) == "hidden" and dealt(arena, foe)
    for _ in range(3):
        assert not arena.shots() and speed_of_attack(arena, foe) > 3 * foe.speed


@claims("grave_rat")
def _(arena, foe):
    arena.player.coins = 10
    await_hit(arena, arena.player)
    arena.wait(1.2)
    assert arena.player.coins == 7 and foe.distance_to(arena.player) > 45
    foe.kill()
    arena.step(2)
    assert arena.player.coins == 10


@claims("mourner")
def _(arena, foe):
    start = foe.x
    await_shots(arena, "base:tear")
    assert foe.x == start
    foe.move_to(arena.player.x - 100, foe.y)
    arena.until(lambda: foe.distance_to(arena.player) < 26, 1.5)


@claims("bone_archer")
def _(arena, foe):
    await_pose(arena, foe, "windup")
    arena.step(30)
    play(arena, 18, move_y=1)
    (heading,) = arena.shots("base:barbed_arrow")
    assert api.turn(foe.angle_to(arena.player), heading) < -15


@claims("revenant")
def _(arena, foe):
    foe.kill()
    await_things(arena, "base:bone_heap")
    await_things(arena, "base:revenant")[0].kill()
    arena.step(3)
    assert not arena.room.entities(api.Layer.ENEMY)


@claims("bone_heap")
def _(arena, foe):
    arena.spawn("base:bone_heap", -100).kill()
    arena.wait(2.8)
    assert not things(arena, "base:revenant")
    arena.wait(0.4)
    assert len(things(arena, "base:revenant")) == 1 and not foe.alive


@claims("candle_wight")
def _(arena, foe):
    other = arena.spawn("test:dummy", 90, 40)
    arena.until(lambda: things(arena, "base:wight_flame"))
    assert walking_speed(arena, other) == pytest.approx(1.4 * other.speed, rel=0.01)


@claims("snapper")
def _(arena, foe):
    foe.move_to(foe.x - 30, foe.y + 50)
    assert speed_of_attack(arena, foe) > 3 * foe.speed
    level = foe.y
    arena.step(15)
    assert foe.y == pytest.approx(level) and abs(level - arena.player.y) <= 8


@claims("plater")
def _(arena, foe):
    other = arena.spawn("test:dummy", 90, 40)
    arena.until(lambda: other.has("base:riveted"))
    assert [dealt(arena, other) for _ in range(4)] == [0, 0, 0, 10]


@claims("rime_owl")
def _(arena, foe):
    await_pose(arena, foe, "attack")
    arena.wait(0.9)
    marks = things(arena, "base:ice_mark")
    assert len(marks) >= 6 and foe.x < arena.player.x
    assert all(abs(each.y - foe.y) < 2 and each.x >= foe.x for each in marks)


def test_every_enemy_has_its_claim(bench):
    known = bench.game.content(api.Enemy)
    assert claims.keys() == {each.id for each in known if CLAIMED_ELSEWHERE.isdisjoint(each.tags)}
    assert len(bench.game.content(api.Enemy, "fight")) >= 45


@pytest.mark.parametrize(
    "floor", ["crypt", "grotto", "garden", "forge", "archive", "spire", "abyss"]
)
def test_each_floor_has_every_role_and_a_boss(bench, floor):
    tags = {tag for each in bench.game.content(api.Enemy, floor) for tag in each.tags}
    assert tags >= {"front", "flank", "ranged", "support", "boss"}


def test_a_salamander_lays_its_trail_behind_itself(arena):
    foe = arena.spawn("base:salamander", 70)
    assert await_things(arena, "base:embers")[0].distance_to(foe) > 12


@pytest.mark.parametrize("name", claims)
def test_an_enemy_does_what_it_says(arena, name):
    arena.player.invulnerable = True
    claims[name](arena, arena.spawn(name, 100))


@pytest.mark.parametrize("name", EVERYONE)
def test_every_enemy_has_a_weakness_and_hurts(arena, name):
    definition = arena.game.find(api.Enemy, name)
    assert definition.weak_to and definition.resists not in ("", definition.weak_to)
    arena.spawn(name, 30 if "mimic" in definition.tags else 90, 10)
    arena.until(lambda: lost(arena.player), 25)


def test_the_traits_of_elites(arena):
    def elite(trait, dy):
        (enemy := arena.spawn("test:dummy", 100, dy)).apply(f"base:{trait}")
        return enemy

    swift, ironclad = elite("swift", 120), elite("ironclad", 60)
    mending, volatile = elite("mending", -60), elite("volatile", -120)
    assert walking_speed(arena, swift) == pytest.approx(1.5 * swift.speed, rel=0.001)
    assert dealt(arena, ironclad) == 6
    assert dealt(arena, mending)
    volatile.kill()
    arena.step(30)
    assert things(arena, "base:blast_mark")
    arena.until(lambda: not lost(mending), 5)


def test_a_beam_spares_a_player_who_cannot_see_its_source(arena):
    arena.player.move_to(240, 280)
    for distance, hurts in ((235, False), (90, True)):
        beam_along(arena.spawn("test:dummy", 0, -distance), 90, "base:frost_beam", 300, 5)
        arena.step()
        assert bool(lost(arena.player)) == hurts


def test_a_wraith_that_appears_on_a_cornered_player_still_warns_first(arena):
    arena.player.move_to(0, arena.player.y)
    foe = arena.spawn("base:wraith", 100)
    await_pose(arena, foe, "windup")
    arena.step(30)
    assert foe.distance_to(arena.player) < 8 and not lost(arena.player)


def test_two_burrowers_do_not_come_up_in_one_hole(arena):
    arena.player.invulnerable = True
    first, second = (arena.spawn("base:burrower", 60, 0) for _ in range(2))
    arena.until(lambda: not (first.invulnerable or second.invulnerable) and arena.game.time > 1)
    assert first.distance_to(second) > 14
