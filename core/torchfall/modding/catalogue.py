"""A page that shows every sprite and plays every sound, in one file."""

import base64
import html
from pathlib import Path

from torchfall.content.assets import Asset
from torchfall.content.registry import Registry
from torchfall.folders import write_output

ZOOM = 3
STYLE = """
body { background: #1a1829; color: #f2ead4; font: 14px sans-serif; margin: 24px }
section { display: flex; flex-wrap: wrap; gap: 10px; align-items: flex-start }
article { background: #353656; padding: 10px; border-radius: 4px }
code { display: block; color: #ffc73d; margin-bottom: 6px; user-select: all }
figure { display: inline-block; margin: 0 8px 0 0; text-align: center; color: #b4bdd0 }
figure div { background-image: var(--sheet); image-rendering: pixelated; margin: auto }
@keyframes play { to { background-position-x: var(--end) } }
"""


def _address(asset: Asset, kind: str) -> str:
    return f"data:{kind}/{asset.suffix[1:]};base64,{base64.b64encode(asset.data).decode()}"


def _sprite(name: str, asset: Asset) -> str:
    assert asset.sheet
    (width, height), figures = asset.sheet.frame, []
    for label, each in asset.sheet.animations.items():
        style = (
            f"width: {width}px; height: {height}px; zoom: {ZOOM}; --end: {-width * each.frames}px;"
            f" background-position: 0 {-height * each.row}px;"
            f" animation: play {each.frames / each.fps:.2f}s steps({each.frames}) infinite"
        )
        figures.append(f'<figure><div style="{style}"></div>{html.escape(label)}</figure>')
    sheet = f"--sheet: url({_address(asset, 'image')})"
    return f'<article style="{sheet}"><code>{html.escape(name)}</code>{"".join(figures)}</article>'


def _sound(name: str, asset: Asset) -> str:
    player = f'<audio controls preload="none" src="{_address(asset, "audio")}"></audio>'
    return f"<article><code>{html.escape(name)}</code>{player}</article>"


def write_catalogue(registry: Registry, out: Path) -> None:
    page = ['<!doctype html><meta charset="utf-8"><title>Torchfall catalogue</title>']
    page.append(f"<style>{STYLE}</style>")
    for kind, show in (("sprites", _sprite), ("sounds", _sound)):
        cards = (show(name, asset) for name, asset in sorted(registry[kind].items()))
        page += [f"<h1>{kind.capitalize()}</h1><section>", *cards, "</section>"]
    write_output(out, "\n".join(page).encode())
