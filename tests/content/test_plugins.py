import math

import pytest

from support.worlds import content, plugin
from torchfall import api
from torchfall.content.plugins import installed_plugins, load_content
from torchfall.errors import Mistake

GOOD = api.Enemy("good", sprite="base:bat")


def with_stranger(load):
    return load_content({**installed_plugins(), "stranger": load})


def test_the_built_in_game_loads_whole(registry):
    assert {report.status for report in registry.plugins} == {"loaded"}
    assert "base:cultist" in registry["sprites"] and "base:bolt" in registry["projectiles"]


def test_ids_take_the_plugins_namespace():
    spit = api.Projectile("spit", sprite="base:bolt")
    registry = content(spit, api.Weapon("pea_shooter", sprite="base:bow", projectile="spit"))
    weapon = registry["weapons"]["test:pea_shooter"]
    assert (weapon.projectile, weapon.name) == ("test:spit", "Pea Shooter")


def fail_to_import():
    raise ImportError("no module named nothing")


def bad(**fields):
    return plugin(GOOD, api.Enemy("bad", **{"sprite": "base:bat"} | fields))


@pytest.mark.parametrize(
    ("load", "reason"),
    [
        (fail_to_import, "no module named nothing"),
        (plugin(GOOD, enemys=lambda: []), "did you mean 'torchfall_enemies'"),
        (plugin(GOOD, weapons=lambda extra: []), "extra"),
        (plugin(GOOD, setup=lambda: None), "write torchfall_setup(game)"),
        (plugin(GOOD, weapons=lambda: GOOD), "must give a list"),
        (plugin(GOOD, events=lambda: [api.Died]), "the event name 'died' is already taken"),
        (plugin(GOOD, components=lambda: [api.Light()]), "not a subclass of Component"),
        (plugin(GOOD, weapons=lambda: [GOOD]), "gave Enemy, not Weapon"),
        (plugin(GOOD, GOOD), "'stranger:good' is already taken"),
        (plugin(GOOD, api.Prop("base:sword", sprite="base:bat")), "'base:sword' is already taken"),
        (plugin(GOOD, manifest=lambda: api.Manifest(api=99)), "needs API version 99"),
        (
            plugin(GOOD, manifest=lambda: api.Manifest(requires=("other",))),
            "needs the plugin 'other'",
        ),
        (
            plugin(GOOD, changes=lambda: [api.Change("enemies", "base:bat", {"helth": 1})]),
            "'health'",
        ),
        (bad(health=-1), "bad.health: Expected `float` >="),
        (bad(speed=math.nan), "bad.speed"),
        (bad(health="lots"), "bad.health: Expected `float`, got `str`"),
        (bad(behaviour=3), "bad.behaviour: expected a function"),
        (bad(on={"died": print}), "functions by event class"),
        (bad(sprite="bat"), "bad.sprite: unknown sprite 'stranger:bat'; did you mean 'base:bat'?"),
        (bad(components=(api.Light(radius=0),)), "bad.Light.radius"),
        (bad(components=(api.Shooter(projectile="base:bolt"),)), "Shooter needs Sensor"),
    ],
)
def test_a_faulty_plugin_is_rolled_back_whole_and_the_rest_load(load, reason):
    registry = with_stranger(load)
    *others, report = registry.plugins
    assert report.status == "failed" and reason in report.error
    assert {other.status for other in others} == {"loaded"}
    assert "stranger:good" not in registry["enemies"]


def test_with_no_plugin_there_is_no_mode_to_play():
    registry = load_content(disabled=set(installed_plugins()))
    assert {report.status for report in registry.plugins} == {"disabled"}
    with pytest.raises(Mistake, match="no mode to play"):
        registry.find(api.Mode, None)


def test_people_may_leave_out_the_namespace_and_the_case(registry):
    assert registry.find(api.HeroClass, "Ranger").id == "base:ranger"
    with pytest.raises(Mistake, match="unknown class 'wizard': choose from base:knight"):
        registry.find(api.HeroClass, "wizard")
