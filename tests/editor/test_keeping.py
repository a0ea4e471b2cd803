"""Undo, saving, and work that outlasts a crash or meets another program's."""

import json
import shutil
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.programs import ROOT
from torchfall.errors import Mistake
from torchfall_launcher.editor.journal import journal_path
from torchfall_launcher.editor.workspace import Workspace

RAT = '[enemies.rat]\nsprite = "base:bat"\n'
FILE = "content/a.toml"
changes = st.dictionaries(st.sampled_from("abc"), st.none() | st.binary(max_size=2), min_size=1)


@given(st.lists(changes, max_size=8))
def test_undo_and_redo_go_through_every_state(steps):
    workspace = Workspace({"a": b"1"})
    states = [workspace.files]
    for step in steps:
        workspace.change(step)
        states += [workspace.files] * (workspace.files != states[-1])
    for state in reversed(states[:-1]):
        assert workspace.undo() and workspace.files == state
    assert not workspace.undo() and not workspace.unsaved
    for state in states[1:]:
        assert workspace.redo() and workspace.files == state


def test_the_letters_of_one_field_are_one_step(editing):
    desk, author = editing({FILE: RAT})
    desk.click("open enemy rat")
    author.fill_in("name", "Bi")
    desk.type("g")
    desk.press("ctrl+z")
    assert desk.draft.workspace.text(FILE) == RAT
    assert not desk.sees("Big")
    desk.press("ctrl+y")
    assert desk.sees("Big")


def test_leaving_asks_and_throwing_away_leaves_no_journal(editing):
    desk, _ = editing({FILE: RAT})
    desk.click("delete enemy rat")
    assert journal_path(desk.draft.folder).exists()
    desk.press("Escape")
    desk.click("Throw away")
    assert type(desk.screen).__name__ == "TitleScreen"
    assert not journal_path(desk.draft.folder).exists()
    assert (desk.draft.folder / FILE).read_text() == RAT


def test_another_programs_change_is_taken_in_or_kept_beside_ours(drafted):
    draft = drafted({FILE: RAT, "init.lua": ""})
    draft.workspace.write(FILE, f"{RAT}health = 1\n")
    (draft.folder / FILE).write_text(f"{RAT}health = 2\n")
    (draft.folder / "init.lua").write_text("-- new")
    assert draft.save() == [f"{FILE}.bak"]
    assert draft.workspace.text("init.lua") == "-- new"
    assert (draft.folder / FILE).read_text().endswith("1\n")
    assert (draft.folder / f"{FILE}.bak").read_text().endswith("2\n")


def test_recovered_work_does_not_overwrite_what_was_saved_since(drafted):
    draft = drafted({FILE: RAT})
    draft.workspace.write(FILE, f"{RAT}health = 1\n")
    draft.write_journal()
    draft.close()
    again = drafted({FILE: f"{RAT}health = 2\n"})
    assert again.mods.registry["enemies"]["keep:rat"].health == 1
    assert again.save() == [f"{FILE}.bak"]


def test_the_sample_of_a_journal_opens(drafted):
    (path := journal_path(drafted({FILE: RAT, "init.lua": ""}).folder)).parent.mkdir()
    shutil.copy(ROOT / "tests" / "samples" / "unsaved-1.json", path)
    draft = drafted()
    assert draft.workspace.files == {FILE: f"{RAT}health = 9\n".encode()}
    assert draft.save() == []


@pytest.mark.parametrize("name", ["../out.toml", "/out.toml", "a/../../out.toml", None])
def test_a_damaged_journal_is_named_and_set_aside(drafted, name):
    (path := journal_path(drafted({FILE: RAT}).folder)).parent.mkdir()
    files = {name: {"data": "", "based_on": ""}}
    path.write_text(json.dumps({"version": 1, "folder": "", "files": files}) if name else "{")
    draft = drafted()
    assert "cannot be read" in draft.trouble and "damaged-1" in draft.trouble
    assert not draft.workspace.unsaved


def test_an_example_is_saved_as_a_copy_that_stands_in_for_it(drafted, home):
    draft = drafted(name="siege")
    draft.workspace.write(FILE, RAT)
    draft.save()
    assert not (ROOT / "mods" / "siege" / FILE).exists()
    assert "siege:rat" in drafted(name="siege").mods.registry["enemies"]
    assert (home / "mods" / "siege" / "towers.lua").exists()


@pytest.mark.parametrize("name", ["keep.zip", "keep.lua"])
def test_a_zip_or_a_single_script_becomes_a_folder_and_is_kept(drafted, home, name):
    (home / "mods").mkdir(parents=True)
    (home / "mods" / name).write_text("-- mine")
    if name.endswith(".zip"):
        with zipfile.ZipFile(home / "mods" / name, "w") as archive:
            archive.writestr("keep/init.lua", "-- mine")
    draft = drafted()
    draft.workspace.write(FILE, RAT)
    assert draft.save() == [f"{name}.bak"]
    assert drafted().workspace.files == {"init.lua": b"-- mine", FILE: RAT.encode()}


def test_a_mod_whose_folder_is_deleted_meanwhile_is_saved_whole(drafted):
    draft = drafted({FILE: RAT})
    shutil.rmtree(draft.folder)
    draft.save()
    assert (draft.folder / FILE).read_text() == RAT


def test_a_mod_has_the_content_of_those_that_it_requires(drafted, tmp_path):
    draft = drafted({"mod.toml": 'requires = { siege = "*" }', FILE: RAT})
    assert "siege:grunt" in draft.mods.registry["enemies"]
    assert draft.copy_to(tmp_path) == ["keep", "siege"]


@pytest.mark.parametrize(("name", "words"), [("base", "another name"), ("no/such", "no such mod")])
def test_a_name_that_cannot_be_used_is_refused(drafted, name, words):
    with pytest.raises(Mistake, match=words):
        drafted(name=name)
