"""The page on which people browse an index. It has no script, and loads nothing from elsewhere."""

from html import escape
from pathlib import Path
from urllib.parse import quote

from torchfall.sharing.index_format import Index, ListedMod, Release
from torchfall.text import written_size

PAGE_FILE = "index.html"
_START = '<!doctype html>\n<meta name="generator" content="torchfall mod index">\n'
_HEAD = """\
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
 content="default-src 'none'; img-src 'self' file:; style-src 'unsafe-inline'">
<title>Mods for Torchfall</title>
<style>
body { background: #1a1829; color: #f2ead4; font: 16px sans-serif; max-width: 1000px;
  margin: 24px auto; padding: 0 16px; overflow-wrap: anywhere }
article { background: #353656; padding: 4px 16px 16px; margin: 16px 0; border-radius: 4px }
h1, h2, a { color: #ffc73d }
dt, th, small { color: #b4bdd0; font-weight: normal; text-align: left }
dl { display: grid; grid-template-columns: 90px auto; gap: 4px }
dd { margin: 0 }
img { image-rendering: pixelated; max-width: 100%; margin: 0 4px 4px 0 }
th, td { padding: 2px 16px 2px 0; vertical-align: top }
th, td:nth-child(-n+3) { white-space: nowrap }
code { user-select: all }
</style>
<h1>Mods for Torchfall</h1>
<p>In the game, add this page's address under <b>Settings, Mods</b>. Then choose
<b>Mods, Get mods</b>. In a terminal: <code>torchfall mod install NAME --index ADDRESS</code></p>
"""


def is_index_page(path: Path) -> bool:
    """Rather than one that the host has written, which is kept."""
    try:
        return path.read_text("utf-8", "replace").startswith(_START)
    except OSError:
        return False


def _row(release: Release) -> str:
    needs = ", ".join(f"{name} {wanted}" for name, wanted in release.requires.items())
    cells = (
        f'<a href="./{quote(release.file)}">{escape(release.version)}</a>',
        release.api,
        written_size(release.size),
        escape(needs),
        f"<small><code>{release.sha256}</code></small>",
    )
    return "<tr>" + "".join(f"<td>{cell}</td>" for cell in cells) + "</tr>"


def _article(mod: ListedMod) -> str:
    newest, name = mod.versions[0], escape(mod.name)
    facts = {"Author": newest.author, "Licence": newest.license, "Tags": ", ".join(newest.tags)}
    headings = "Version", "API", "Size", "Needs", "SHA-256"
    lines = (
        f'<article id="{name}"><h2>{name}</h2>',
        f"<p>{escape(newest.description)}</p>",
        *(
            f'<img src="./{quote(each.file)}" alt="A picture of {name}" loading="lazy">'
            for each in newest.pictures
        ),
        "<dl>",
        *(f"<dt>{what}</dt><dd>{escape(text)}</dd>" for what, text in facts.items() if text),
        "</dl><table><tr>" + "".join(f"<th>{each}</th>" for each in headings) + "</tr>",
        *map(_row, mod.versions),
        "</table></article>\n",
    )
    return "\n".join(lines)


def index_page(index: Index) -> str:
    return _START + _HEAD + ("".join(map(_article, index.mods)) or "<p>There are none yet.</p>\n")
