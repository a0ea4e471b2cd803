"""Regions, names and rules, made with the mouse."""

import tomllib

import pytest

from torchfall.api import edit_toml
from torchfall.content.lookup import RegistryLookup
from torchfall_levels.rules.steps import Action, Condition, declared

HALL = "rooms/hall.toml"
ROOM = '''\
# Mine.
types = []
grid = """
{}"""

[legend]
L = {{ thing = "levels:lever" }}  # the lever
G = {{ thing = "levels:gate" }}
'''.format("....L......G...........\n" + ("." * 23 + "\n") * 12)


@pytest.fixture
def hall(editing):
    desk, author = editing({HALL: ROOM})
    desk.click("open room hall")
    return desk, author, lambda: desk.draft.workspace.text(HALL)


def test_the_manuals_rule_is_made_and_follows_a_region_that_is_renamed_and_moved(hall):
    desk, author, text = hall
    assert desk.sees("No rule opens the gate yet")
    desk.press("g")
    author.drag((9, 2), (11, 4))
    desk.type("porch")
    desk.click("Add a rule")
    author.choose("add condition", "levers down")
    desk.press("Escape")
    author.choose("add action", "open")
    desk.press("Escape")
    author.choose("add action", "say")
    author.fill_in("rules.0.do.1.text", "Come in")
    desk.press("Escape")
    assert desk.sees("Region entered") and desk.sees("All levers down") and desk.sees("No problems")
    assert not desk.sees("Seconds")
    desk.press("Escape")
    author.tap((10, 3))
    assert desk.sees("When region entered (porch), if all levers down: open all gates, say")
    desk.type("Front step\n")
    author.drag((11, 4), (12, 5))
    desk.press("m")
    author.drag((10, 3), (8, 3))
    assert text() == ROOM + (
        '\n[regions]\n"Front step" = [[7, 2], [10, 5]]\n'
        '\n[[rules]]\nwhen = "region_entered"\non = "Front step"\n'
        'if = [\n  { condition = "levers_down" },\n]\n'
        'do = [\n  { action = "open" },\n  { action = "say", text = "Come in" },\n]\n'
    )
    desk.press("g")
    author.tap((8, 3), button=3)
    assert desk.sees("unknown region 'Front step'")


def test_a_thing_is_named_and_keeps_its_name_and_rule_as_it_moves(hall):
    desk, author, text = hall
    desk.press("t")
    author.tap((5, 1))
    desk.type("players\n")
    assert desk.sees("has its own meaning") and text() == ROOM
    desk.press("ctrl+a")
    desk.type("left")
    desk.click("Add a rule")
    desk.press("Escape", "m")
    author.drag((5, 1), (6, 2))
    assert 'thing = "levels:lever"\nat = [6, 2]\nname = "left"' in text()
    assert 'when = "lever_pulled"\non = "left"' in text() and not desk.draft.mods.faults


def test_every_condition_and_action_begins_as_one_that_loads(editing):
    rules = 'regions.pad = [[1, 1], [2, 2]]\nrules = [{ when = "damage" }]\n'
    desk, _ = editing({HALL: rules + ROOM})
    for widget in ("open room hall", "rules", "field rules.0"):
        desk.click(widget)
    lookup = RegistryLookup(desk.draft.mods.registry)
    adders, made = {}, []
    for what, family in (("condition", Condition), ("action", Action)):
        desk.click(f"add {what}")
        adders[family] = desk.app.dialogs.pop()[0].chosen
        desk.settle()
    for family, add in adders.items():
        for word in declared(lookup, family):
            add(word)  # to the file as it was when the list was opened
            desk.app.step(desk.screen, 0)
            made += tomllib.loads(desk.draft.workspace.text(HALL))["rules"]
    desk.draft.workspace.write(HALL, edit_toml(rules + ROOM, ["rules"], made))
    desk.draft.load()
    assert len(made) > 40 and all(len(each) == 2 for each in made) and not desk.draft.mods.faults


def test_a_level_and_a_kind_of_thing_get_rules(editing):
    levels = '[[levels]]\nroom = "hall"\nwin = "script"\n\n[[levels]]\nroom = "hall"\n'
    desk, author = editing({HALL: ROOM, "levels/trial.toml": levels})
    for widget in (
        "open level set trial",
        "field levels",
        "field levels.0",
        "field levels.0.rules",
    ):
        desk.click(widget)
    desk.click("Add")
    author.choose("add action", "win")
    assert desk.draft.workspace.text("levels/trial.toml") == levels.replace(
        "\n\n",
        '\n\n[[levels.rules]]\nwhen = "level_started"\nif = []\n'
        'do = [\n  { action = "win" },\n]\n\n',
    )
    desk.press(*["Escape"] * 5)
    author.make("rule list", "Bats")
    author.choose("field thing", "bat")
    desk.click("field rules")
    desk.click("Add")
    assert desk.sees("Died") and desk.sees("No problems")
