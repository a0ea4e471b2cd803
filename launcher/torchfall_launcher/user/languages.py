"""The languages that there are catalogs for, and the one that the user reads."""

import ctypes
import locale
import logging
import os
import re
import subprocess
import sys
from pathlib import Path

from torchfall.client.translator import Translator, closest
from torchfall.content.catalogs import Catalog, language_code, parse_po, read_catalog
from torchfall.errors import Mistake
from torchfall.folders import data_folder

log = logging.getLogger(__name__)

SHIPPED = Path(__file__).parent.parent / "locale"
TEMPLATE = SHIPPED / "torchfall.pot"
NAMES = {
    "en": "English", "de": "Deutsch", "es": "Español", "fr": "Français",
    "pt_BR": "Português (Brasil)", "ru": "Русский", "ja": "日本語", "zh_CN": "简体中文",
}  # fmt: skip


def catalog_files() -> dict[str, list[Path]]:
    """By language. One in the data folder's `locale` comes before the game's own."""
    found: dict[str, list[Path]] = {code: [] for code in NAMES}
    for path in (p for folder in (data_folder() / "locale", SHIPPED) for p in folder.glob("*")):
        if path.suffix.lower() == ".po" and (code := language_code(path.stem)):
            found.setdefault(code, []).append(path)
    return found


def _system_languages() -> list[str]:
    """The most wanted first."""
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if written := os.getenv(name):
            return written.split(":")
    if sys.platform == "win32":
        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    if sys.platform == "darwin":
        command = ["/usr/bin/defaults", "read", "-g", "AppleLanguages"]
        return re.findall(r"[\w-]+", subprocess.run(command, capture_output=True, text=True).stdout)
    return []


def system_language() -> str:
    known = catalog_files()
    found = (closest(language_code(each), known) for each in _system_languages())
    return next(filter(None, found), "en")


def checked_language(written: str) -> str:
    if not (code := closest(language_code(written), known := catalog_files())):
        raise Mistake(f"unknown language {written[:40]!r}: choose from {', '.join(known)}")
    return code


def catalogs_of(language: str) -> list[Catalog]:
    """What cannot be used is named in the log."""
    catalogs = []
    for path in catalog_files().get(language, ()):
        try:
            catalogs.append(read_catalog(path.name, path.read_bytes()))
        except (Mistake, OSError) as error:
            log.warning("%s", error)
    for warning in (each for catalog in catalogs for each in catalog.warnings):
        log.warning("%s", warning)
    return catalogs


def translator_for(language: str) -> Translator:
    """Empty is the system's."""
    code = closest(language_code(language), catalog_files()) or system_language()
    return Translator(code, *catalogs_of(code))


def translated_shares() -> dict[str, float]:
    """By language, how many of the game's texts it has, from 0 to 1."""
    texts = {entry.msgid for entry in parse_po(TEMPLATE.name, TEMPLATE.read_bytes())}
    return {
        code: len(texts & {text for each in catalogs_of(code) for text in each.forms}) / len(texts)
        for code in catalog_files()
    } | {"en": 1.0}
