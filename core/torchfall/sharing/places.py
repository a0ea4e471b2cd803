"""Where an index is: a folder or a URL. A place is text, in one form however it was typed."""

import os
import re
from pathlib import Path
from urllib.parse import quote, urlsplit
from urllib.request import url2pathname

from torchfall.errors import Mistake
from torchfall.text import shortened
from torchfall.translatable import tr

LONGEST_PLACE = 500
_OWN_FILES = "index.json", "index.html"
_HOST_FIRST = re.compile(r"([\w-]+(\.[\w-]+)+|localhost|\[[\da-fA-F:]+\])(?P<port>:\d+)?(/.*)?")


def is_url(place: str) -> bool:
    return place.startswith(("http://", "https://"))


def _url(text: str) -> str:
    parts = urlsplit(text)
    if parts.scheme not in ("http", "https") or not parts.hostname or "@" in parts.netloc:
        raise ValueError(text)
    host = parts.hostname
    host = f"[{host}]" if ":" in host else host.encode("idna").decode()
    if not re.fullmatch(r"[\w.:\[\]-]+", host):
        raise ValueError(text)
    folder, _, last = parts.path.rpartition("/")
    path = quote(folder if last in _OWN_FILES else parts.path, "/%~+@,=").rstrip("/")
    return f"{parts.scheme}://{host}{f':{parts.port}' if parts.port else ''}{path}/"


def place_of(typed: str) -> str:
    """A URL that ends in a slash, or a folder's whole path. The index's own file may be named."""
    text = typed.strip().strip("\"'<>")
    try:
        if not text or len(text) > LONGEST_PLACE or not text.isprintable():
            raise ValueError(text)
        if text.lower().startswith("file:"):
            parts = urlsplit(text)
            share = f"//{parts.netloc}" if parts.netloc not in ("", "localhost") else ""
            text = url2pathname(share + parts.path)
        elif "://" in text:
            return _url(text)
        elif (found := _HOST_FIRST.fullmatch(text)) and not os.path.lexists(text):
            return _url(f"{'http' if found['port'] else 'https'}://{text}")
        path = Path(os.path.normpath(Path(text).expanduser().absolute()))
        return str(path.parent if path.name in _OWN_FILES else path)
    except (ValueError, RuntimeError):
        example = "https://example.org/mods"
        message = tr(
            "'{text}' is no index: give a folder, or an address such as {example}",
            text=shortened(typed, 60),
            example=example,
        )
        raise Mistake(message) from None
