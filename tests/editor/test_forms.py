"""Forms, which are made from declarations, through the real editor."""

import tomllib
import zipfile

from PIL import Image

from support.screens import install_plugin
from torchfall import api
from torchfall.content.plugins import load_content
from torchfall.content.toml_definitions import WRITABLE
from torchfall_launcher.editor import pages

PLUGIN = """
from typing import Annotated, Literal
from torchfall import api

class Humming(api.Component, kw_only=True):
    "It hums."
    needs = (api.Light,)
    pitch: Annotated[float, api.about("In hertz.", 20, 2000)] = 440
    mood: Literal["glad", "sad"] = "glad"
    loud: bool = False

@api.hookimpl
def torchfall_components():
    return [Humming]
"""


def definition(desk, kind, id):
    assert desk.draft.mods.faults == []
    return desk.draft.mods.registry[kind][f"keep:{id}"]


def test_a_plugins_component_has_a_form_with_its_help_its_range_and_its_need(
    editing, tmp_path, monkeypatch
):
    install_plugin(tmp_path, "hum", PLUGIN)
    monkeypatch.syspath_prepend(tmp_path)
    desk, author = editing(base=load_content())
    author.make("prop", "bell")
    desk.click("field components")
    author.choose("Add", "humming")
    desk.click("field components.humming.pitch")
    assert desk.sees("In hertz.")
    author.fill_in("components.humming.pitch", "5")
    assert desk.sees("It must be a number from 20 to 2,000.")
    desk.type("5,5")
    desk.click("field components.humming.mood")
    desk.click("field components.humming.loud")
    desk.press("Escape")
    assert desk.sees("Needs Light")
    author.choose("Add", "light")
    humming, light = definition(desk, "props", "bell").components
    assert (humming.pitch, humming.mood, humming.loud, light) == (55.5, "sad", True, api.Light())


def test_every_kind_and_every_component_loads_as_it_is_first_made(editing):
    desk, author = editing()
    author.make("tower", "tower")
    assert definition(desk, "props", "tower").get(api.Sensor).mask == api.Layer.ENEMY
    desk.click("field components")
    for name in sorted(desk.draft.mods.registry.components.keys() - {"sensor", "shooter"}):
        author.choose("Add", name.replace("_", " "))
        if "Add" not in desk.shown()["widgets"]:
            desk.press("Escape")
    assert len(definition(desk, "props", "tower").components) > 12
    for kind in WRITABLE:
        desk.screen._overview._define(kind, f"new_{kind}")
        desk.settle()
        assert definition(desk, kind, f"new_{kind}")


def test_a_hand_written_definition_keeps_its_comments_its_spelling_and_its_line_ends(editing):
    text = (
        '\ufeff# Mine.\r\n[Enemies.rat]  # small\r\nSprite = "base:bat"\r\nHealth = 5  # weak\r\n'
        '\r\n[Enemies.rat.Components.Sensor]\r\nmask = "Player"\r\n'
    )
    desk, author = editing({"content/Beasts.TOML": text})
    desk.click("open enemy rat")
    author.fill_in("health", "75")
    for widget in ("field components", "field components.sensor", "field components.sensor.mask"):
        desk.click(widget)
    desk.click("word prop")
    desk.press("ctrl+s")
    saved = (desk.draft.folder / "content" / "Beasts.TOML").read_bytes().decode()
    assert saved == text.replace("= 5", "= 75").replace('"Player"', '["player", "prop"]')


def test_a_picture_is_imported_trimmed_and_given_a_box_for_one_animation(editing, tmp_path):
    sheet = Image.new("RGBA", (96, 64))
    for left, top in ((10, 12), (43, 12), (74, 14), (10, 44)):
        sheet.paste("red", (left, top, left + 8, top + 6))
    sheet.save(tmp_path / "Räuber 1.PNG")
    (tmp_path / "fake.png").write_text("no")
    desk, author = editing()
    author.make("enemy", "robber")
    desk.click("field sprite")
    desk.click("Import a picture")
    desk.press("ctrl+a")
    desk.type(f"{tmp_path}\n")
    desk.click("file fake.png")
    assert desk.sees("fake.png: it is not a PNG image")
    desk.click("file Räuber 1.PNG")
    desk.click("Import")
    cut = desk.draft.mods.registry["sprites"][definition(desk, "enemies", "robber").sprite].sheet
    assert (cut.frame, cut.anchor) == ((9, 8), (4, 8))
    assert {name: each.frames for name, each in cut.animations.items()} == {"idle": 3, "move": 1}
    desk.click("field components")
    author.choose("Add", "hit box")
    desk.click("animation")
    desk.click("animation")
    x, y = desk.shown()["widgets"]["box"]
    for action, (right, down) in (("mousedown", (-42, 48)), ("mouseup", (54, -12))):
        desk.point(x + right, y + down)
        desk.do(action, 1)
        desk.settle()
    hit_box = definition(desk, "enemies", "robber").get(api.HitBox)
    assert hit_box == api.HitBox(states={"move": api.Box(8, 5, 1, 2.5)})


def test_levels_are_given_waves_and_conditions_and_put_in_order(editing):
    desk, author = editing()
    author.make("room", "hall")
    desk.press("a")
    author.tap((2, 2), (9, 2))
    desk.press("Escape")
    author.make("level set", "trials")
    assert desk.sees("Level 1 is won by waves, and has none.")
    for field in ("levels", "levels.0", "levels.0.waves"):
        desk.click(f"field {field}")
    desk.click("Add")
    desk.click("field levels.0.waves.0.spawns")
    desk.click("field levels.0.waves.0.spawns.0")
    author.choose("field levels.0.waves.0.spawns.0.path", "path")
    desk.press(*["Escape"] * 5)
    desk.click("Add")
    author.choose("field levels.1.room", "chapel")
    author.fill_in("levels.1.time_limit", "30")
    for _ in ("exit", "script", "time"):
        desk.click("field levels.1.win")
    desk.press("Escape")
    desk.click("up field levels.1")
    assert tomllib.loads(desk.draft.workspace.text("levels/trials.toml"))["levels"] == [
        {"room": "base:chapel", "time_limit": 30, "win": "time"},
        {"room": "hall", "waves": [{"spawns": [{"thing": "base:skeleton", "path": "path_1"}]}]},
    ]
    assert desk.sees("No problems.")


def test_every_page_and_form_of_the_siege_opens_and_nothing_changes(editing, home):
    desk, _ = editing(name="siege")
    listed = list(pages.pages_of(desk.draft))
    assert {"Room", "Level set", "Enemy", "Prop", "Sprite"} < {page.title for page in listed}
    for page in listed:
        desk.screen._open(page)
        desk.settle()
        assert desk.sees("No problems."), page
        if sketch := (document := pages.opened(desk.draft, page)).sketch():
            assert document.written(sketch) == desk.draft.workspace.text(page.path)
    desk.press("ctrl+s")
    assert desk.sees("Nothing has changed.")
    assert not (home / "mods" / "siege").exists()


def test_a_copy_is_made_another_deleted_and_the_mod_packed(editing, home):
    desk, author = editing({"content/a.toml": '[items.ring]\nsprite = "base:coin"\nprice = 7\n'})
    author.choose("copy item ring", "Ring")
    assert desk.sees("is there already (Item)")
    desk.type(" of gold\n")
    desk.press("Escape")
    desk.click("delete item ring")
    desk.click("Pack to share")
    assert definition(desk, "items", "ring_of_gold").price == 7
    with zipfile.ZipFile(home / "packed" / "keep.zip") as packed:
        assert packed.namelist() == ["keep/content/items.toml", "keep/mod.toml"]


def test_a_file_that_cannot_be_read_is_named_with_its_line_and_left_alone(editing):
    desk, _ = editing({"rooms/hall.toml": 'version = 1\ngrid = "', "content/a.toml": b"\xff"})
    desk.click("open room hall")
    assert desk.sees("rooms/hall.toml: Unterminated string")
    desk.press("F9")
    assert desk.sees("Mend this first: content/a.toml: it must be saved as UTF-8")
    assert desk.draft.workspace.unsaved == {}


def test_a_name_is_kept_as_it_was_typed_and_a_second_puzzle_set_is_refused(editing):
    desk, author = editing()
    for kind in ("room", "tower", "puzzle stage", "puzzle set"):
        author.make(kind, "Old Bog, 2")
        desk.press("Escape")
    assert definition(desk, "room_generators", "old_bog_2").name == "Old Bog, 2"
    tower = definition(desk, "props", "old_bog_2")
    assert tower.name == "Old Bog, 2" and tower.sprite
    assert 'title = "Old Bog, 2"' in desk.draft.workspace.text("puzzles/keep/set.toml")
    author.make("puzzle set", "Fen")
    assert desk.sees("has one already")


def test_deleting_what_is_in_use_names_and_marks_its_users(editing):
    grid = 'grid = """\n' + ".......\n" * 7 + '"""\n'
    desk, _ = editing({
        "content/e.toml": '[enemies.blob]\nsprite = "base:bat"\n[props.urn]\nsprite = "base:pot"',
        "rooms/a.toml": grid + '[[spawners]]\nthing = "blob"\nat = [1, 1]',
        "rooms/b.toml": grid + '[[things]]\nthing = "urn"\nat = [1, 1]',
        "levels/c.toml": '[[levels]]\nroom = "b"\nwaves = [{ spawns = [{ thing = "blob" }] }]',
    })  # fmt: skip
    desk.click("delete enemy blob")
    assert desk.sees("still used in levels/c.toml, rooms/a.toml")
    assert desk.draft.faulty == {"levels/c.toml", "rooms/a.toml"}
    assert desk.draft.mods.faults[0].message.startswith("a.thing: unknown enemy")


def test_a_relic_is_given_a_stat_and_a_trigger(editing):
    desk, author = editing()
    author.choose("new other", "relic")
    desk.type("fang\n")
    desk.click("field stats")
    author.choose("Add", "crit chance")
    author.fill_in("stats.crit_chance.add", "0.25\n")
    desk.press("Escape", "Escape")
    desk.click("field triggers")
    desk.click("Add")
    author.fill_in("triggers.0.damage", "7\n")
    relic = definition(desk, "relics", "fang")
    assert relic.stats == {"crit_chance": api.Bonus(add=0.25)} and relic.triggers[0].damage == 7
