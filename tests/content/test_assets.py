import importlib.util

import pytest
from PIL import Image

from support.programs import ROOT
from torchfall.content import assets
from torchfall.content.assets import files_in
from torchfall.errors import Mistake

SHEET = "frame = [8, 8]\n\n[animations.idle]\nframes = 2\n"


def read_sprites(folder):
    return assets.read_sprites(files_in(folder))


def write(folder, image="imp.png", description=None, name="imp.toml", size=(16, 8)):
    (folder / "sprites").mkdir(exist_ok=True)
    Image.new("RGBA", size, "red").save(folder / "sprites" / image, "PNG")
    if description is not None:
        (folder / "sprites" / name).write_bytes(description)
    return folder


def test_a_bare_png_is_one_frame_standing_on_its_bottom_edge(tmp_path):
    sheet = read_sprites(write(tmp_path))["imp"].sheet
    assert (sheet.frame, sheet.anchor, sheet.animations["idle"].frames) == ((16, 8), (8, 8), 1)


def test_files_as_people_save_them_read_like_clean_ones(tmp_path):
    saved = ("\ufeff" + SHEET).replace("\n", "\r\n").encode()
    sheet = read_sprites(write(tmp_path, "De\u0301mon.PNG", saved, "démon.TOML"))["démon"].sheet
    assert (sheet.frame, sheet.anchor, sheet.animations["idle"].frames) == ((8, 8), (4, 8), 2)


@pytest.mark.parametrize(
    ("description", "message"),
    [
        (b"frame = [8, 8]\nanchor = \n", r"imp\.toml: .*line 2"),
        (b"fram = [8, 8]\n", r"imp\.toml, line 1: .*unknown field `fram`"),
        (
            SHEET.replace("2", "3").encode(),
            "needs an image of 24 x 8 pixels, and this one is 16 x 8",
        ),
        (SHEET.encode("utf-16"), "must be saved as UTF-8"),
    ],
)
def test_a_bad_description_is_named(tmp_path, description, message):
    with pytest.raises(Mistake, match=message):
        read_sprites(write(tmp_path, description=description))


def test_an_oversize_or_false_image_is_named(tmp_path):
    with pytest.raises(Mistake, match=r"imp\.png: a sheet may be at most"):
        read_sprites(write(tmp_path, size=(2000, 8)))
    (tmp_path / "sprites" / "imp.png").write_text("not a picture")
    with pytest.raises(Mistake, match=r"imp\.png: it is not a PNG"):
        read_sprites(tmp_path)


def test_the_shipped_sprites_are_built_from_their_sources():
    spec = importlib.util.spec_from_file_location("build", ROOT / "assets/source/build_sprites.py")
    spec.loader.exec_module(build := importlib.util.module_from_spec(spec))
    sources = sorted((build.SOURCE / "sprites").rglob("*.toml"))
    assert {path.stem for path in sources} == {path.stem for path in build.SHIPPED.iterdir()}
    for _, _, path, folder in build.find_sprites():
        sheet, description = build.build_sheet(path)
        assert sheet.tobytes() == Image.open(folder / f"{path.stem}.png").tobytes(), path
        assert description == (folder / path.name).read_text("utf-8"), path
