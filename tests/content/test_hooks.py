"""Every hook has its docs, and a test here that shows it at work."""

import inspect

import click
import pytest

from support.programs import ROOT
from support.worlds import CALM, Playing, content
from torchfall import api
from torchfall.content.plugins import HOOKS
from torchfall.content.registry import KINDS


class Charge(api.Component, kw_only=True):
    amount: int = 0


class Zapped(api.Event):
    volts: int


class Recipe(api.Custom, frozen=True, kw_only=True):
    eggs: int


def nothing(*arguments):
    return None


def charge_up(entity, charge):
    charge.amount += 1


SAMPLES = [
    api.Tile("it", sprite="base:crypt_floor"),
    api.Prop("it", sprite="base:pot"),
    api.Projectile("it", sprite="base:bolt"),
    api.Enemy("it", sprite="base:bat"),
    api.Weapon("it", sprite="base:bow"),
    api.Item("it", sprite="base:bomb"),
    api.HeroClass("it", sprite="base:knight"),
    api.StatusEffect("it"),
    api.RoomGenerator("it", generate=nothing),
    api.FloorPlan("it", plan=nothing, ground="base:crypt_floor", wall="base:crypt_wall"),
    api.Mode("it", setup=nothing, won=nothing, lost=nothing),
    api.ChatCommand("it", run=nothing),
    api.HudWidget("it", text=nothing),
    api.Action("it", run=nothing),
    api.System("it", component=Charge, run=charge_up),
    api.Unlock("it"),
    api.Stat("it"),
    api.Relic("it", sprite="base:bomb"),
    api.Synergy("it", needs=("base:bomb",)),
    api.Branch("it"),
    api.Reaction("it", statuses=("base:burning", "base:dazed")),
    api.RunCondition("it"),
    api.Achievement("it"),
    Recipe("it", eggs=2),
]


@pytest.mark.parametrize("name", HOOKS)
def test_a_hook_has_docs_and_a_test(name):
    page, kind = (ROOT / "docs" / "hooks.md").read_text("utf-8"), name.removeprefix("torchfall_")
    assert f"## {name}\n" in page and (inspect.getdoc(HOOKS[name]) or "no docstring") in page
    assert f"test_{kind}" in globals() or kind in [sample.kind for sample in SAMPLES]


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.kind)
def test_a_hook_brings_its_kind(sample):
    assert type(content(sample)[sample.kind]["test:it"]) is type(sample) and sample.kind in KINDS


def test_manifest():
    assert (
        "other:it" in content(SAMPLES[0], manifest=lambda: api.Manifest(namespace="other"))["tiles"]
    )


def test_settings():
    registry = content(
        settings=lambda: [api.PluginSetting("grit", 7)],
        props=lambda settings: [api.Prop("it", sprite="", health=settings["grit"])],
    )
    assert registry["props"]["test:it"].health == 7


def test_keywords():
    registry = content(
        keywords=lambda: [api.Keyword("room_type", "moat", needed_by="calm")], modes=lambda: [CALM]
    )
    assert registry.packs[-1].keywords[0].needed_by == "test:calm"


def test_changes():
    registry = content(changes=lambda: [api.Change("enemies", "base:bat", {"health": 99})])
    assert registry["enemies"]["base:bat"].health == 99


def test_derived():
    def derived(find):
        dummy, bomb = find(api.Enemy, "idler"), find(api.Item, "base:bomb")

        def late(self):
            yield self.wait(0.5)
            yield from dummy.behaviour(self)

        def paid(player):
            player.coins += 5
            return bomb.use(player)

        yield api.Enemy("late", sprite=dummy.sprite, behaviour=late)
        yield api.Change("items", "base:bomb", {"use": paid})

    idler = api.Enemy("idler", sprite="base:bat")
    game = Playing(content(CALM, idler, derived=derived), "test:calm")
    late, before = game.spawn("test:late", 60), len(game.room.entities())
    x = late.x
    game.run(25)
    assert late.x == x
    game.run(25)
    assert late.x < x
    game.world.find(api.Item, "base:bomb").use(game.player)
    assert game.player.coins == 5 and len(game.room.entities()) == before + 1


def test_setup():
    games = []
    assert [
        Playing(content(CALM, setup=lambda game: games.append(game)), "test:calm").world
    ] == games


def test_components(modded):
    system = api.System("charge_up", component=Charge, run=charge_up, interval=0.5)
    game = modded(
        {"m/content/a.toml": '[props.cell]\nsprite = ""\ncomponents.charge = { amount = 5 }'},
        base=content(CALM, system, components=lambda: [Charge]),
    )
    cell = game.spawn("m:cell")
    game.run(60)
    assert cell.get(Charge).amount == 7
    assert game.lua(f"game.entity({cell.id}):get('charge').amount") == "7"


def test_events(modded):
    game = modded(
        'game.on("zapped", function(event) storage.volts = event.volts end)',
        base=content(CALM, events=lambda: [Zapped]),
    )
    game.world.emit(Zapped(9))
    game.run()
    assert game.storage() == {"volts": 9}


def test_lua_functions(modded):
    def scaled(game: api.Game, factor: int) -> int:
        return game.seed * factor

    game = modded({}, base=content(CALM, lua_functions=lambda: [scaled]), seed=4)
    assert game.lua('game.plugin("test").scaled(3)') == "12"
    assert "factor" in game.lua('select(2, pcall(game.plugin("test").scaled, "many"))')


def test_file_formats(modded):
    def read(texts):
        return [(path, Recipe("cake", eggs=int(text))) for path, text in texts.items()]

    cookery = api.FileFormat(folder="recipes", suffixes=(".txt",), read=read)
    game = modded({"m/recipes/cake.txt": "3"}, base=content(CALM, file_formats=lambda: [cookery]))
    assert game.world.find(Recipe, "m:cake").eggs == 3
    game.save({"m/recipes/cake.txt": "four"})
    assert game.world.find(Recipe, "m:cake").eggs == 3 and "ValueError" in game.faults[0]


def test_commands():
    command = click.Command("bake")
    assert content(commands=lambda: [command]).packs[-1].commands == [command]
