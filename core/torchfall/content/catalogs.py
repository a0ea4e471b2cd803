"""Reads gettext's `.po` files: `locale/LANGUAGE.po` in a mod, a plugin's assets or the game."""

import gettext
import io
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field

import polib

from torchfall.errors import Mistake
from torchfall.text import plain, shortened
from torchfall.text_files import decoded
from torchfall.translatable import PLACEHOLDER

MOST_BYTES, LONGEST_TEXT = 2 << 20, 1000
CODE = r"([a-z]{2,3})(?:[_-]([a-z0-9]{2,8}))?"


@dataclass
class Catalog:
    """The translations into one language that can be used. Each of the others has a warning."""

    forms: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """By the English text, or its singular."""
    form_for: Callable[[int], int] = lambda count: int(count != 1)
    warnings: list[str] = field(default_factory=list)


def language_code(written: str) -> str:
    """Such as `pt_BR` for `pt-br` or `pt_BR.UTF-8`; empty if it is none."""
    found = re.fullmatch(rf"{CODE}(?:[._@-].*)?", written.lower())
    return "_".join(filter(None, (found[1], (found[2] or "").upper()))) if found else ""


def catalog_paths(files: Mapping[str, bytes]) -> Iterator[tuple[str, str]]:
    """The language and the path of each among a mod's or a plugin's files."""
    for path in sorted(files):
        if found := re.fullmatch(rf"locale/({CODE})\.po", path.lower()):
            yield language_code(found[1]), path


def parse_po(name: str, data: bytes) -> polib.POFile:
    if len(data) > MOST_BYTES:
        raise Mistake(f"{name}: a catalog may have at most {MOST_BYTES >> 20} MB")
    # polib would open a text that is a file's name, and breaks lines at more than gettext does.
    lines = io.StringIO(decoded(name, data, MOST_BYTES), newline=None)
    text = "".join(re.sub(r"[\v\f\x1c-\x1e\x85\u2028\u2029]", " ", line) for line in lines)
    try:
        return polib.pofile(text + "\n\n", encoding="utf-8")
    except (OSError, ValueError, LookupError) as error:
        line = re.search(r"line (\d+)", str(error))
        where = f"{name}, line {line[1]}" if line else name
        raise Mistake(f"{where}: this is not as gettext writes it") from None


def _plural_rule(name: str, header: str) -> tuple[int, Callable[[int], int]]:
    """How many forms there are, and which of them a count takes."""
    found = re.fullmatch(r"\s*nplurals\s*=\s*([1-9])\s*;\s*plural\s*=([^;]+);?\s*", header)
    try:
        if found:
            return int(found[1]), gettext.c2py(found[2])
    except (ValueError, SyntaxError):
        pass
    raise Mistake(f"{name}: its Plural-Forms must be such as 'nplurals=2; plural=(n != 1);'")


def _trouble(entry: polib.POEntry, forms: tuple[str, ...], count: int) -> str:
    """A plural's form may leave out `{n}`."""
    known = set(PLACEHOLDER.findall(entry.msgid + entry.msgid_plural))
    if entry.msgid_plural and len(forms) != count:
        return f"it has {len(forms)} plural forms, and the language has {count}"
    for form in forms:
        used, optional = set(PLACEHOLDER.findall(form)), {"n"} if entry.msgid_plural else set()
        for name in sorted(used - known - optional):
            return f"the English text has no {{{shortened(name, 40)}}}"
        for name in sorted(known - used - optional):
            return f"it lacks {{{shortened(name, 40)}}}"
        if len(form) > LONGEST_TEXT:
            return f"it has over {LONGEST_TEXT:,} characters"
    return ""


def read_catalog(name: str, data: bytes) -> Catalog:
    """Entries that are empty, fuzzy or obsolete are passed over, as by gettext."""
    file, catalog, count = parse_po(name, data), Catalog(), 2
    if "nplurals=INTEGER" not in (header := file.metadata.get("Plural-Forms", "nplurals=INTEGER")):
        count, catalog.form_for = _plural_rule(name, header)
    for entry in (each for each in file if each.translated() and not each.msgctxt):
        written = [form for _, form in sorted(entry.msgstr_plural.items())] or [entry.msgstr]
        if trouble := _trouble(entry, tuple(written), count):
            what = f"{shortened(entry.msgid, 60)!r} stays English"
            catalog.warnings.append(f"{name}, line {entry.linenum}: {what}, since {trouble}")
        else:
            catalog.forms[entry.msgid] = tuple(map(plain, written))
    return catalog
