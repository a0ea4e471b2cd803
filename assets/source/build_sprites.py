"""Turns the pixel grids in `sprites/` into the PNG sheets that the game ships.

    python assets/source/build_sprites.py [NAME ...] [--contact FILE]

A source is a TOML file. Its plain keys (`anchor`, `shadow`, `glow`) pass into the sheet's
description. Each table is an animation whose `grid` holds the frames side by side, with spaces
between them, in the characters of `palette.toml`. An animation becomes one row of the sheet.
A source with `like = "NAME"` is that neighbour in other colours: `swap = ["tuv", "ghi"]`.

Those in `mods/MOD/sprites/` go to that mod, or to a place in `ELSEWHERE`, as `MOD/NAME`.
The name of a folder, such as `gear` or `ferret`, stands for every sprite in it.
"""

import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click
import tomlkit
from PIL import Image, ImageColor, ImageDraw

SOURCE = Path(__file__).parent
SHIPPED = SOURCE.parent / "torchfall_assets" / "sprites"
ROOT = SOURCE.parent.parent
ELSEWHERE = {
    "template": ROOT / "core" / "torchfall" / "tools" / "template",
    "dungeon": ROOT / "plugins" / "torchfall_dungeon" / "assets",
    "puzzles": ROOT / "plugins" / "torchfall_puzzles" / "assets",
    "bestiary": ROOT / "plugins" / "torchfall_bestiary" / "assets",
}
CONTACT_WIDTH = 400
CONTACT_ZOOM = 4
CONTACT_GROUND = "#353656"


def read_palette() -> dict[str, bytes]:
    colours = tomllib.loads((SOURCE / "palette.toml").read_text("utf-8"))
    opaque = {key: bytes((*ImageColor.getrgb(value), 255)) for key, value in colours.items()}
    return {".": bytes(4), **opaque}


def read_frames(grid: str, palette: dict[str, bytes], where: str) -> list[Image.Image]:
    rows = [line.split() for line in grid.splitlines() if line.strip()]
    count, width = len(rows[0]), len(rows[0][0])
    for number, row in enumerate(rows, 1):
        if [len(piece) for piece in row] != [width] * count:
            raise click.ClickException(f"{where}, row {number}: not {count} frames of {width}")
        if unknown := set("".join(row)) - palette.keys():
            raise click.ClickException(f"{where}, row {number}: no colour {sorted(unknown)}")
    return [
        Image.frombytes("RGBA", (width, len(rows)), b"".join(palette[c] for c in "".join(frame)))
        for frame in zip(*rows, strict=True)
    ]


def build_sheet(path: Path) -> tuple[Image.Image, str]:
    """The sheet, and the text of the description that goes beside it."""
    source = tomllib.loads(path.read_text("utf-8"))
    palette = read_palette()
    if "like" in source:
        palette |= {old: palette[new] for old, new in zip(*source["swap"], strict=True)}
        source = tomllib.loads(path.with_stem(source["like"]).read_text("utf-8"))
    tables = {name: value for name, value in source.items() if isinstance(value, dict)}
    rows = [read_frames(t.pop("grid"), palette, f"{path.name} [{n}]") for n, t in tables.items()]
    width, height = rows[0][0].size
    if any(row[0].size != (width, height) for row in rows):
        raise click.ClickException(f"{path.name}: its animations differ in frame size")
    sheet = Image.new("RGBA", (width * max(map(len, rows)), height * len(rows)))
    description: dict[str, Any] = {"frame": [width, height]}
    description |= {key: value for key, value in source.items() if key not in tables}
    description["animations"] = {}
    for row, (name, frames) in enumerate(zip(tables, rows, strict=True)):
        description["animations"][name] = {"row": row, "frames": len(frames), **tables[name]}
        for column, frame in enumerate(frames):
            sheet.paste(frame, (column * width, row * height))
    return sheet, tomlkit.dumps(description)


def contact_sheet(sheets: dict[str, Image.Image]) -> Image.Image:
    """All the sheets enlarged and labelled on a floor colour, for judging by eye."""
    places, x, y, bottom = {}, 2, 5, 0
    for name, sheet in sheets.items():
        if x + sheet.width > CONTACT_WIDTH:
            x, y = 2, bottom + 7
        places[name] = x, y
        x, bottom = x + max(sheet.width, 20) + 4, max(bottom, y + sheet.height)
    page = Image.new("RGBA", (CONTACT_WIDTH, bottom + 2), CONTACT_GROUND)
    for name, place in places.items():
        page.alpha_composite(sheets[name], place)
    size = page.width * CONTACT_ZOOM, page.height * CONTACT_ZOOM
    page = page.resize(size, Image.Resampling.NEAREST)
    for name, (x, y) in places.items():
        ImageDraw.Draw(page).text((x * CONTACT_ZOOM, y * CONTACT_ZOOM - 13), name)
    return page


def mod_folders() -> dict[Path, Path]:
    """Each mod's folder of sources, and the folder that they are built into."""
    return {
        source: ELSEWHERE.get(source.name, ROOT / "mods" / source.name)
        for source in sorted((SOURCE / "mods").iterdir())
        if source.is_dir()
    }


def find_sprites() -> Iterator[tuple[str, str, Path, Path]]:
    """Each sprite's name, its group, its source and the folder that it is built into."""
    for path in sorted((SOURCE / "sprites").rglob("*.toml")):
        yield path.stem, path.parent.name, path, SHIPPED
    for source, mod in mod_folders().items():
        for path in sorted((source / "sprites").glob("*.toml")):
            yield f"{source.name}/{path.stem}", source.name, path, mod / "sprites"


@click.command()
@click.argument("names", nargs=-1)
@click.option("--contact", type=click.Path(path_type=Path), help="Also write a contact sheet.")
def main(names: tuple[str, ...], contact: Path | None) -> None:
    """Build the named sprites, or all of them."""
    sheets = {}
    for name, group, path, folder in find_sprites():
        if not names or name in names or group in names:
            sheets[name], description = build_sheet(path)
            folder.mkdir(parents=True, exist_ok=True)
            sheets[name].save(folder / f"{path.stem}.png", optimize=True)
            (folder / f"{path.stem}.toml").write_text(description, "utf-8", newline="\n")
    if contact:
        contact_sheet(sheets).save(contact)


if __name__ == "__main__":
    main()
