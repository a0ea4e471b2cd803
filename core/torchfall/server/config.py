"""A server's settings, and the commented TOML file that holds them."""

import contextlib
import textwrap
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Annotated, Any, Literal, get_args, get_type_hints

import msgspec
import tomlkit
from msgspec import Meta, Struct
from msgspec.structs import replace

from torchfall.content.reports import Value
from torchfall.errors import Mistake
from torchfall.lua.choices import Choices, by_name
from torchfall.net.addresses import DEFAULT_PORT, checked_ip, parse
from torchfall.net.identity import checked_key
from torchfall.net.invites import LONGEST_NAME
from torchfall.protocol.messages import (
    MAX_GAME_NAME,
    MAX_PASSCODE,
    MAX_PLAYERS,
    MAX_SPECTATORS,
    Seed,
)
from torchfall.shared_files import file_stamp
from torchfall.text import LONGEST_TEXT, field_name
from torchfall.text_files import MistakeAt, blaming, by_field, in_words, read_text, read_toml
from torchfall.toml_lines import toml_line
from torchfall.translatable import tr

EXAMPLE_SEED = 1234
LOOK_SECONDS = 0.5


def _about(text: str, **bounds: Any) -> Meta:
    return Meta(description=text, **bounds)


class Config(Struct, frozen=True, kw_only=True):
    """A server's settings, each with the comment that it has in the TOML file."""

    version: Annotated[Literal[1], _about("The format of this file.")] = 1
    name: Annotated[
        str, _about("Shown in the list of games.", min_length=1, max_length=MAX_GAME_NAME)
    ] = "Torchfall server"
    motd: Annotated[
        str, _about("The message of the day, for each player who joins.", max_length=LONGEST_TEXT)
    ] = ""
    bind: Annotated[str, _about("The address to listen on. Empty means all, IPv4 and IPv6.")] = ""
    port: Annotated[int, _about("The UDP port. 0 takes any free one.", ge=0, le=65535)] = (
        DEFAULT_PORT
    )
    passcode: Annotated[
        str, _about("What players must type to join. Empty means none.", max_length=MAX_PASSCODE)
    ] = ""
    max_players: Annotated[int, _about(f"From 1 to {MAX_PLAYERS}.", ge=1, le=MAX_PLAYERS)] = 8
    max_spectators: Annotated[
        int,
        _about(
            f"Seats for watching, besides those: up to {MAX_SPECTATORS}.", ge=0, le=MAX_SPECTATORS
        ),
    ] = 4
    public_address: Annotated[
        str,
        _about("The name or address by which the internet reaches this server, for its invite."),
    ] = ""
    open_port: Annotated[bool, _about("Ask the home's router, by UPnP, to pass the port on.")] = (
        False
    )
    relay: Annotated[
        str, _about("A `torchfall relay`, as HOST or HOST:PORT, that brings guests here.")
    ] = ""
    listed: Annotated[bool, _about("Show the game to all who ask that relay.")] = False
    announce: Annotated[bool, _about("Show the game in lists on the local network.")] = True
    mode: Annotated[
        str, _about("The mode that the lobby opens with; `torchfall content` lists them.")
    ] = ""
    rotation: Annotated[
        tuple[str, ...],
        _about("Modes to play in turn, in place of `mode`: the next after each win, loss or skip."),
    ] = ()
    difficulty: Annotated[
        str, _about("In the crawl: easy, normal or hard. Empty means the mode's usual one.")
    ] = ""
    seed: Annotated[Seed | None, _about("Makes every run the same dungeon.")] = None
    auto_start: Annotated[
        bool, _about("Start once everyone is ready, without waiting for the owner.")
    ] = False
    votes: Annotated[bool, _about("Let players vote to kick, to skip and to change the mode.")] = (
        True
    )
    idle_minutes: Annotated[
        int,
        _about(
            "A player who does nothing for so long is sent away. 0 means never.", ge=0, le=10_000
        ),
    ] = 15
    friendly_fire: Annotated[bool, _about("Let players hurt each other.")] = False
    record: Annotated[
        bool, _about("Record each run, from every player's view, in the data folder's replays.")
    ] = False
    metrics: Annotated[
        str, _about("Serve Prometheus's /metrics at this HOST:PORT. Empty means nowhere.")
    ] = ""
    log_format: Annotated[
        Literal["text", "json"], _about("With json, each line of the log is one object.")
    ] = "text"
    admins: Annotated[
        tuple[str, ...],
        _about(
            "The keys of the players who may kick, ban, pause and stop, each in quotes. A player's"
            " key is shown by their `torchfall doctor`, and here by `status` and the log."
        ),
    ] = ()
    allow: Annotated[
        tuple[str, ...], _about("If there are any keys here, only they and the admins may join.")
    ] = ()
    mods_folder: Annotated[
        str, _about("The folder of mods, from this file's folder. Empty means this user's own.")
    ] = ""
    mod_set: Annotated[
        str,
        _about(
            "Runs exactly this mod set: its name, or its .toml file from this file's folder. Empty"
            " means the mods that are on."
        ),
    ] = ""
    disabled_plugins: Annotated[
        tuple[str, ...],
        _about("Plugins to leave out, besides those of `torchfall plugin disable`."),
    ] = ()
    data_folder: Annotated[
        str,
        _about(
            "Where saves, records, bans and logs are kept, from this file's folder. Empty means a"
            " folder of this address and port's own, so another port starts afresh."
        ),
    ] = ""
    mods: Annotated[
        Choices,
        _about(
            "Switches mods on or off and sets their settings, over what `torchfall mod` has stored."
            " For example: bounty = { enabled = true, settings = { coins = 3 } }"
        ),
    ] = {}
    plugin_settings: Annotated[
        dict[str, dict[str, Value]],
        _about(
            "Sets the settings of plugins, over what `torchfall plugin set` has stored."
            " For example: imps = { health = 30 }"
        ),
    ] = {}


def checked_address(text: str, what: str) -> str:
    """Empty stays empty."""
    if text.strip() and len(parse(text)[0]) > LONGEST_NAME:
        raise Mistake(tr("{what} has too long a name for an invite.", what=what))
    return text.strip()


def checked(values: dict[str, Any]) -> Config:
    named = by_field(values, Config.__struct_fields__, "setting")
    if named.get("version", 1) != 1:
        raise Mistake("this Torchfall reads only version 1 of a server's file")
    config = msgspec.convert(named, Config)
    for name in ("public_address", "relay", "metrics"):
        with blaming(name):
            config = replace(config, **{name: checked_address(getattr(config, name), name)})
    return replace(
        config,
        bind=config.bind and checked_ip(config.bind, "bind"),
        admins=tuple(map(checked_key, config.admins)),
        allow=tuple(map(checked_key, config.allow)),
        mods=by_name(config.mods),
    )


def read_config(path: Path, only: Collection[str] = ()) -> Config:
    """With `only`, the other settings are passed over, and any mistakes in them."""

    def check(values: dict[str, Any]) -> Config:
        return checked({k: v for k, v in values.items() if not only or field_name(k) in only})

    config = read_toml(path, check)
    given = {name: getattr(config, name) for name in ("data_folder", "mods_folder")}
    given["mod_set"] = config.mod_set if config.mod_set.lower().endswith(".toml") else ""
    here = path.absolute().parent
    return replace(config, **{k: str(here / Path(v).expanduser()) for k, v in given.items() if v})


def with_flags(config: Config, flags: dict[str, Any]) -> Config:
    try:
        return checked(msgspec.structs.asdict(config) | flags)
    except msgspec.ValidationError as error:
        name, _, problem = in_words(str(error)).partition(" ")
        raise Mistake(f"--{name.replace('_', '-')} {problem}") from None


class ConfigFile:
    """A server's file, and the command line's flags that override it."""

    def __init__(self, path: Path, flags: dict[str, Any]) -> None:
        self._path, self._flags = path, flags
        self._read = self._seen = file_stamp(path)
        self._due = 0.0

    def read(self) -> Config:
        self._read = file_stamp(self._path)
        return with_flags(read_config(self._path), self._flags)

    def read_again(self) -> Config:
        """An empty file is one that an editor has failed to save, and would open the server."""
        config = self.read()
        if not read_text(self._path).strip():
            raise Mistake(f"{self._path} is empty")
        return config

    @contextlib.contextmanager
    def naming_the_line(self) -> Iterator[None]:
        """Of a mistake that shows only once the content is loaded, such as an unknown mode."""
        try:
            yield
        except MistakeAt as mistake:
            if mistake.keys[0] in self._flags:
                raise
            line = toml_line(read_text(self._path), mistake.keys)
            raise Mistake(f"{self._path}{f', line {line}' * bool(line)}: {mistake}") from None

    def has_changed(self, now: float) -> bool:
        """Once it has been left alone for a moment, since half a file may lack the passcode."""
        if now < self._due:
            return False
        before, self._seen, self._due = self._seen, file_stamp(self._path), now + LOOK_SECONDS
        return bool(self._seen and self._seen == before != self._read)


def commented(config: Config) -> str:
    lines = ["# Use this with `torchfall serve --config FILE`. A flag overrides what is here."]
    for name, hint in get_type_hints(Config, include_extras=True).items():
        value, comment = msgspec.to_builtins(getattr(config, name)), get_args(hint)[-1].description
        lines += ["", *(f"# {line}" for line in textwrap.wrap(comment, 94))]
        setting = tomlkit.dumps({name: EXAMPLE_SEED if value is None else value}).strip()
        lines.append(f"# {setting}" if value is None else setting)
    return "\n".join(lines) + "\n"
