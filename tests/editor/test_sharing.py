"""Two windows on one mod, the editor beside a text editor, and writes that fail."""

import tomllib

import pytest

from support.editing import Author
from support.programs import wait_for
from support.screens import Desk
from torchfall.errors import Mistake
from torchfall_launcher.editor.journal import journal_path

RAT, BAT = (f'[enemies.{name}]\nsprite = "base:bat"\n' for name in ("rat", "bat"))
FILE, OTHER = "content/a.toml", "content/b.toml"


def enemies(draft):
    return tomllib.loads((draft.folder / FILE).read_text("utf-8-sig"))["enemies"]


def test_two_real_windows_keep_their_unsaved_work_through_a_crash_and_save_both(home):
    (home / "mods" / "keep" / "content").mkdir(parents=True)
    (home / "mods" / "keep" / FILE).write_text(RAT)
    with Desk() as one, Desk() as two:
        first = one.open(home, "edit", "keep")
        Author(one).make("enemy", "Imp")
        wait_for(lambda: list((home / "unsaved").glob("*.json")), "a journal")
        two.open(home, "edit", "keep")
        Author(two).make("room", "Hall")
        two.press("ctrl+s")
        two.read("Saved to")
        first.kill()
        first.wait()
        assert "imp" not in "".join(p.read_text() for p in home.glob("mods/keep/content/*"))
        one.open(home, "edit", "keep")
        one.read("What was not saved last time is back")
        one.click("OK")
        one.press("ctrl+s")
        one.read("Saved to")
        two.read("Another program has changed")
    saved = "".join(path.read_text() for path in home.glob("mods/keep/*/*"))
    assert all(words in saved for words in ("enemies.rat", "enemies.imp", "Hall"))


def test_each_crashed_window_gets_its_work_back(drafted):
    windows = drafted({FILE: RAT}), drafted()
    for window, path in zip(windows, (FILE, OTHER), strict=True):
        window.workspace.write(path, f"{RAT}health = 1\n" if path == FILE else BAT)
        window.write_journal()
    assert not drafted().workspace.unsaved
    for window in windows:
        window.close()
    for path, waiting in ((FILE, 2), (OTHER, 1)):
        again = drafted()
        assert (list(again.workspace.unsaved), again.recovered) == ([path], waiting)
        again.save()
        again.close()
    assert not drafted().recovered


def test_throwing_away_in_one_window_leaves_the_others_journal(drafted):
    one, two = drafted({FILE: RAT}), drafted()
    for window in (one, two):
        window.workspace.write(OTHER, BAT)
        window.write_journal()
    two.discard()
    one.close()
    assert drafted().workspace.unsaved == {OTHER: BAT.encode()}


@pytest.mark.parametrize(("name", "files"), [("keep", {FILE: ""}), ("keep", {}), ("siege", {})])
def test_two_windows_add_to_one_file_of_an_old_a_new_or_a_copied_mod(drafted, name, files):
    one, two = drafted(files, name), drafted(name=name)
    one.workspace.write(FILE, RAT)
    two.workspace.write(FILE, BAT)
    assert (one.save(), two.save(), one.save()) == ([], [], [])
    assert enemies(one).keys() == {"rat", "bat"} and one.workspace.files == two.workspace.files


def test_a_text_editors_values_comments_and_line_ends_are_merged_with_ours(drafted):
    draft = drafted({FILE: RAT})
    draft.workspace.write(FILE, f"{RAT}health = 1\n")
    for text in ("", f"# Quick.\n{RAT}speed = 99\n"):  # it empties the file before it writes
        (draft.folder / FILE).write_text(text, newline="\r\n")
        draft.check_disk()
    assert draft.save() == []
    wanted = f"# Quick.\n{RAT}speed = 99\nhealth = 1\n".replace("\n", "\r\n")
    assert (draft.folder / FILE).read_bytes() == wanted.encode()


@pytest.mark.parametrize("theirs", [BAT, "[half"])
def test_what_cannot_be_merged_is_kept_beside_ours(drafted, theirs):
    draft = drafted({FILE: RAT})
    draft.workspace.write(FILE, f"{RAT}health = 1\n")
    (draft.folder / FILE).write_text(theirs)
    assert draft.save() == [f"{FILE}.bak"] and enemies(draft)["rat"]["health"] == 1
    assert (draft.folder / f"{FILE}.bak").read_text() == theirs


def test_undoing_another_programs_change_keeps_it(drafted):
    draft = drafted({FILE: RAT})
    (draft.folder / "init.lua").write_text("-- an hour's work")
    draft.check_disk()
    draft.workspace.undo()
    assert draft.save() == ["init.lua.bak"]
    assert (draft.folder / "init.lua.bak").read_text() == "-- an hour's work"


def test_a_change_is_not_missed_because_the_folder_could_not_be_read(drafted):
    draft = drafted({FILE: RAT})
    draft.workspace.write(FILE, f"{RAT}health = 1\n")
    (draft.folder / FILE).write_text(f"{RAT}speed = 2\n")
    with (draft.folder / "huge.png").open("wb") as file:
        file.truncate(201 << 20)
    for attempt in (draft.check_disk, draft.save):
        with pytest.raises(Mistake, match="200 MB"):
            attempt()
    (draft.folder / "huge.png").unlink()
    draft.save()
    assert enemies(draft)["rat"] == {"sprite": "base:bat", "health": 1, "speed": 2}


def test_a_save_that_fails_deletes_nothing_and_can_be_done_again(drafted):
    draft = drafted({FILE: RAT})
    draft.workspace.change({FILE: None, OTHER: RAT.encode()})
    draft.write_journal()
    (draft.folder / OTHER).mkdir()
    with pytest.raises(Mistake, match="cannot write"):
        draft.save()
    assert (draft.folder / FILE).exists() and journal_path(draft.folder).exists()
    (draft.folder / OTHER).rmdir()
    assert draft.save() == [] and [*(draft.folder / "content").iterdir()] == [draft.folder / OTHER]


def test_a_journal_that_could_not_be_written_is_tried_again(editing, home, caplog):
    desk, _ = editing({FILE: RAT})
    (home / "unsaved").write_text("in the way")
    desk.click("delete enemy rat")
    assert "cannot be saved" in caplog.text
    (home / "unsaved").unlink()
    wait_for(lambda: desk.settle() or journal_path(desk.draft.folder).exists(), "the journal")
