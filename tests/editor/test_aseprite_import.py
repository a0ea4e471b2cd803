"""A sheet with Aseprite's JSON beside it, in the editor."""

from support.media import aseprite
from support.mods import write
from torchfall_launcher.editor import pages


def test_it_is_imported_changed_copied_and_deleted_with_its_json(editing, tmp_path):
    write(tmp_path, aseprite([("idle", 0, 1), ("move", 2, 3)], [50, 90, 70, 70], name="Bug"))
    desk, _ = editing()
    desk.click("new sprite")
    desk.press("ctrl+a")
    desk.type(f"{tmp_path / 'sprites' / 'Bug.png'}\n")
    for field in ("animations", "animations.idle", "animations.idle.loop"):
        desk.click(f"field {field}")
    draft, page = desk.draft, pages.Page(pages.SpriteFile, "sprites/bug.png")
    pages.duplicate(draft, page, "ant")
    pages.delete(draft, page)
    draft.load()
    (asset,) = draft.source.data.sprites.values()
    idle, move = asset.sheet.animations.values()
    assert (asset.path, idle.durations, idle.loop, move.row) == (
        "sprites/ant.png",
        (50, 90),
        False,
        1,
    )
    assert draft.source.data.warnings == []
