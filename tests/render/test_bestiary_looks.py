"""What only the picture shows of the built-in enemies."""

from support.claims import things


def test_every_enemy_is_animated(registry):
    wanted = {"idle", "move", "windup", "attack", "death"}
    lacking = {
        name: wanted - registry["sprites"][enemy.sprite].sheet.animations.keys()
        for name, enemy in registry["enemies"].items()
    }
    assert lacking and not any(lacking.values()), lacking


def test_the_bog_mother_leaps_high(arena):
    foe = arena.spawn("base:bog_mother", 100)
    arena.until(lambda: things(arena, "base:slam_mark"))
    arena.run(30)
    assert foe.row.z > 40
