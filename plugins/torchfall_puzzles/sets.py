"""Level sets: `puzzles/SET/` holds stages, and an optional `set.toml` that orders them."""

import posixpath
import re
import string
import unicodedata
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Struct
from msgspec.structs import replace

from torchfall.api import (
    Custom,
    Files,
    Mistake,
    MistakeAt,
    about,
    for_players,
    parse_toml,
    read_text,
)
from torchfall_puzzles.stages import (
    BEE_LAG,
    BEES,
    CHARACTERS,
    PLAYER,
    BeeLag,
    Bees,
    Darkness,
    Stage,
    parse_stage,
)

SET_FILE, LOOSE = "set.toml", "loose_stages"
MOST_LEVELS, LARGEST_SIDE = 120, 120
VAULT_COLUMNS, VAULT_ROWS = 13, 7
NO_STAGES = "readme", "license", "licence", "credits"
Theme = Literal["glade", "frost", "hollow", "vault"]


class Entry(Struct, frozen=True, kw_only=True):
    """What `set.toml` says of one stage."""

    file: Annotated[str, about("A stage in this folder.")]
    title: Annotated[str, about("Empty takes it from the file's name."), for_players] = ""
    description: Annotated[str, about("A hint for players."), for_players] = ""
    difficulty: Annotated[int, about("From 1 to 5, or 0 if it is not said.", 0, 5)] = 0
    darkness: Darkness = 0
    bees: Bees = BEES
    bee_lag: BeeLag = BEE_LAG
    solution: Annotated[str, about("Moves that clear it, as proof.")] = ""


class SetFile(Struct, kw_only=True):
    version: Literal[1] = 1
    title: Annotated[str, about("Shown to players.")] = ""
    description: Annotated[str, about("A sentence for players.")] = ""
    theme: Annotated[Theme, about("How its stages look.")] = "glade"
    order: Annotated[int, about("Sets with lower numbers are listed first.")] = 100
    dungeon: Annotated[bool, about("It is for the dungeon's vaults, and not for the mode.")] = False
    levels: tuple[Entry, ...] = ()


class Level(Struct, frozen=True):
    entry: Entry
    stage: Stage

    @property
    def key(self) -> str:
        return _tidy(self.entry.file).removesuffix(".txt")

    @property
    def fits_a_vault(self) -> bool:
        return self.stage.width <= VAULT_COLUMNS and self.stage.height <= VAULT_ROWS

    @property
    def title(self) -> str:
        return self.entry.title or re.sub(r"[-_]+", " ", self.key).title()


class PuzzleSet(Custom, frozen=True, kw_only=True):
    theme: Theme
    order: int
    dungeon: Annotated[bool, about("It is for the dungeon's vaults, and not for the mode.")]
    levels: tuple[Level, ...]
    shown: Annotated[tuple[str, ...], for_players] = ()
    """Its name and description again, since those of a `Custom` are not offered to translators."""


def _tidy(name: str) -> str:
    return unicodedata.normalize("NFC", name).lower()


def is_same_file(one: str, other: str) -> bool:
    return _tidy(one) == _tidy(other)


def _naturally(name: str) -> list[str]:
    return [part.zfill(12) if part.isdecimal() else part for part in re.split(r"(\d+)", name)]


def _level(entry: Entry, path: object, text: str) -> Level:
    stage = parse_stage(path, text)
    return Level(
        entry, replace(stage, bees=entry.bees, bee_lag=entry.bee_lag, darkness=entry.darkness)
    )


def _is_notes(name: str, text: str) -> bool:
    """A stage may be called `licence-to-kill.txt`, so what it holds decides."""
    if not name.startswith(NO_STAGES):
        return False
    return not set(text) <= {*CHARACTERS, *string.digits, *string.whitespace} or PLAYER not in text


def check_size(path: object, stage: Stage) -> None:
    if max(stage.width, stage.height) > LARGEST_SIDE:
        raise Mistake(f"{path}: a stage that is played may be at most {LARGEST_SIDE} on a side")


def read_set(folder: str, texts: Mapping[str, str]) -> PuzzleSet:
    """`texts` are one folder's files, by path. Stages that are not listed come last, by name."""
    paths = {_tidy(posixpath.basename(path)): path for path in texts}
    stages = [name for name in paths if name.endswith(".txt")]

    def check(written: SetFile) -> None:
        listed = [_tidy(entry.file) for entry in written.levels]
        for number, name in enumerate(listed):
            if name not in stages or listed.index(name) < number:
                fault = "is listed twice" if name in stages else "is not there"
                raise MistakeAt(f"{name!r} {fault}", "levels", number, "file")

    path = paths.get(SET_FILE, "")
    written = parse_toml(path, texts.get(path, ""), SetFile, check)
    entries = {_tidy(entry.file): entry for entry in written.levels}
    others = (
        name for name in stages if name not in entries and not _is_notes(name, texts[paths[name]])
    )
    entries |= {name: Entry(file=name) for name in sorted(others, key=_naturally)}
    if not 0 < len(entries) <= MOST_LEVELS:
        raise Mistake(f"{folder}: a set has 1 to {MOST_LEVELS} stages, not {len(entries)}")
    levels = tuple(
        _level(entry, paths[name], texts[paths[name]]) for name, entry in entries.items()
    )
    for name, level in zip(entries, levels, strict=True):
        check_size(paths[name], level.stage)
    return PuzzleSet(
        re.sub(r"[^\w-]+", "_", _tidy(folder).partition("/")[2] or LOOSE)[:48],
        name=written.title, description=written.description,
        theme=written.theme, order=written.order, dungeon=written.dungeon, levels=levels,
        shown=(written.title, written.description),
    )  # fmt: skip


def read_level(path: Path) -> tuple[Level, Theme]:
    """One stage, with whatever a `set.toml` beside it says of it."""
    text, beside = read_text(path), path.with_name(SET_FILE)
    written = parse_toml(beside, read_text(beside), SetFile) if beside.exists() else SetFile()
    listed = (entry for entry in written.levels if is_same_file(entry.file, path.name))
    return _level(next(listed, Entry(file=path.name)), path, text), written.theme


def is_of_a_set(name: str) -> bool:
    return _tidy(name) == SET_FILE or _tidy(name).endswith(".txt")


def read_sets(texts: Files) -> Iterator[tuple[str, PuzzleSet]]:
    folders: dict[str, dict[str, str]] = {}
    for path in filter(lambda path: is_of_a_set(posixpath.basename(path)), texts):
        folders.setdefault(posixpath.dirname(path), {})[path] = texts[path]
    for folder, files in folders.items():
        found = read_set(folder, files)
        texts.warnings += [
            f"{folder}/{level.entry.file}: a vault takes up to {VAULT_ROWS} rows and"
            f" {VAULT_COLUMNS} columns, so it is left out"
            for level in found.levels
            if found.dungeon and not level.fits_a_vault
        ]
        yield next(iter(files)), found
