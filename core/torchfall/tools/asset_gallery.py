"""A page that shows every sprite, plays every sound and has the catalogue's tables, in one file."""

import base64
import html
import io
import itertools
from pathlib import Path

import soundfile

from torchfall.content.assets import Asset, pixels_of
from torchfall.content.registry import Registry
from torchfall.content.sheets import Animation
from torchfall.content.sounds import Sound
from torchfall.errors import Mistake
from torchfall.folders import write_output
from torchfall.png import encode_png
from torchfall.tools.catalogue import Table, content_tables, word_tables

ZOOM = 3
STYLE = """
body { background: #1a1829; color: #f2ead4; font: 14px sans-serif; margin: 24px }
section { display: flex; flex-wrap: wrap; gap: 10px; align-items: flex-start }
article { background: #353656; padding: 10px; border-radius: 4px }
code { display: block; color: #ffc73d; margin-bottom: 6px; user-select: all }
figure { display: inline-block; margin: 0 8px 0 0; text-align: center; color: #b4bdd0 }
figure div { background-image: var(--sheet); image-rendering: pixelated; margin: auto }
table { border-collapse: collapse }
th { color: #ffc73d; text-align: left }
th, td { padding: 3px 10px; border-bottom: 1px solid #353656 }
a { color: #ffc73d; margin-right: 12px }
@keyframes play { to { background-position-x: var(--end) } }
"""


def _address(media_type: str, data: bytes) -> str:
    return f"data:{media_type};base64,{base64.b64encode(data).decode()}"


def _timing(animation: Animation) -> str:
    """Its duration and its steps, in CSS."""
    if not animation.durations:
        return f"{animation.frames / animation.fps:.3f}s steps({animation.frames})"
    total = sum(animation.durations)
    spans = itertools.pairwise([0, *itertools.accumulate(animation.durations)])
    stops = (
        f"{number / animation.frames:g} {start / total:.2%} {end / total:.2%}"
        for number, (start, end) in enumerate(spans)
    )
    return f"{total}ms linear({', '.join(stops)})"


def _for_browsers(asset: Asset) -> str:
    """Vorbis and MP3 stay as they are. The rest becomes FLAC, since browsers lack some codecs."""
    sound = Sound(asset.data)
    if asset.suffix == ".mp3":
        return _address("audio/mpeg", asset.data)
    if asset.data.startswith(b"\x01vorbis", 28):
        return _address("audio/ogg", asset.data)
    with soundfile.SoundFile(data := io.BytesIO(), "w", sound.rate, 2, format="FLAC") as file:
        for block in sound.blocks():
            file.write(block)
    return _address("audio/flac", data.getvalue())


def _sprite(name: str, asset: Asset) -> str:
    assert asset.sheet
    (width, height), figures = asset.sheet.frame, []
    for label, each in asset.sheet.animations.items():
        style = (
            f"width: {width}px; height: {height}px; zoom: {ZOOM}; --end: {-width * each.frames}px;"
            f" background-position: 0 {-height * each.row}px;"
            f" animation: play {_timing(each)} infinite"
        )
        figures.append(f'<figure><div style="{style}"></div>{html.escape(label)}</figure>')
    sheet = f"--sheet: url({_address('image/png', encode_png(pixels_of(asset.data)))})"
    return f'<article style="{sheet}"><code>{html.escape(name)}</code>{"".join(figures)}</article>'


def _sound(name: str, asset: Asset) -> str:
    try:
        player = f'<audio controls preload="none" src="{_for_browsers(asset)}"></audio>'
    except Mistake as mistake:
        player = html.escape(str(mistake))
    return f"<article><code>{html.escape(name)}</code>{player}</article>"


def _table(table: Table) -> str:
    def row(tag: str, cells: list[str]) -> str:
        return "<tr>" + "".join(f"<{tag}>{html.escape(cell)}" for cell in cells)

    rows = "\n".join([row("th", table.headings), *(row("td", cells) for cells in table.rows)])
    return f'<h1 id="{table.title}">{table.title}</h1><table>{rows}</table>'


def write_catalogue(registry: Registry, out: Path) -> None:
    page = ['<!doctype html><meta charset="utf-8"><title>Torchfall catalogue</title>']
    page.append(f"<style>{STYLE}</style>")
    tables = [*word_tables(registry), *content_tables(registry)]
    titles = "Sprites", "Sounds", *(table.title for table in tables)
    page += [f'<a href="#{title}">{title}</a>' for title in titles]
    for kind, show in (("sprites", _sprite), ("sounds", _sound)):
        cards = (show(name, asset) for name, asset in sorted(registry[kind].items()))
        page += [f'<h1 id="{kind.title()}">{kind.title()}</h1><section>', *cards, "</section>"]
    write_output(out, "\n".join([*page, *map(_table, tables)]).encode())
