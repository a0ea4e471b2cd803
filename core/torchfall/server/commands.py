"""What admins can tell a server: on its console, in chat, or through `torchfall admin`."""

from __future__ import annotations

import contextlib
import datetime
import logging
from collections.abc import Callable
from typing import TYPE_CHECKING

from torchfall.errors import Mistake, unknown
from torchfall.net.addresses import checked_ip, written
from torchfall.net.endings import BANNED, told
from torchfall.net.identity import checked_key
from torchfall.protocol.messages import Answer
from torchfall.server import mod_commands, runs
from torchfall.server.guest import Guest
from torchfall.server.lobby import likeness
from torchfall.text import shortened

if TYPE_CHECKING:
    from torchfall.server.server import Server

log = logging.getLogger(__name__)


def _guest(server: Server, text: str) -> Guest:
    """By seat number or key before name, so that no name can stand in for another player."""
    guests, given = server.lobby.guests, text.lower().removeprefix("#")
    if not text:
        raise Mistake("Whom? `status` lists the players.")
    found = [guest for guest in guests if given in (str(guest.id), guest.key)]
    found += [guest for guest in guests if likeness(guest.name) == likeness(text)]
    if not found:
        raise Mistake(f"Nobody here is called '{text}'. `status` lists the players.")
    return found[0]


def _spare_admins(server: Server, key: str) -> None:
    if server.lobby.is_admin(key):
        raise Mistake("An admin cannot be kicked or banned.")


def status(server: Server, text: str, by: Guest | None = None) -> list[str]:
    now, where = server.status(), written(server.folder.listener.address)
    doing = f"floor {now.floor}" if now.floor else "in the lobby"
    lines = [
        f"{now.name} on {where}: {now.mode}, {doing}, {now.players} of {now.max_players} players,"
        f" up for {datetime.timedelta(seconds=now.uptime_seconds)}"
    ]
    for guest in server.lobby.guests:
        marks = {"owner": guest is server.lobby.owner, "admin": guest.admin, "idle": guest.idle}
        facts = [f"key {guest.key}", guest.link.address[0], f"{guest.link.round_trip * 1e3:.0f} ms"]
        facts += [mark for mark, applies in marks.items() if applies]
        lines.append(f"{guest.id}. {guest.name}: {', '.join(facts)}")
    return lines


def say(server: Server, text: str, by: Guest | None = None) -> list[str]:
    if not text:
        raise Mistake("Say what?")
    server.lobby.tell_all(f"[Server] {text}")
    return []


def kick(server: Server, text: str, by: Guest | None = None) -> list[str]:
    guest = _guest(server, text)
    _spare_admins(server, guest.key)
    guest.link.close(told("An admin has kicked you from the game."))
    return [f"Kicked {guest.name}."]


def _to_ban(server: Server, text: str) -> tuple[str, str]:
    """An address or a key, and the name that goes with it."""
    with contextlib.suppress(Mistake):
        return checked_ip(text, "It"), ""
    with contextlib.suppress(Mistake):
        return (guest := _guest(server, text)).key, guest.name
    for key, name in reversed(server.leavers):
        if text.lower() == key or likeness(text) == likeness(name):
            return key, name
    with contextlib.suppress(Mistake):
        return checked_key(text), ""
    raise Mistake(f"'{text}' is not a player, a key or an address.")


def ban(server: Server, text: str, by: Guest | None = None) -> list[str]:
    bans = server.folder.bans
    if not text:
        return [f"{banned} {name}" for banned, name in bans.names.items()] or ["Nobody is banned."]
    banned, name = _to_ban(server, text)
    _spare_admins(server, banned)
    bans.add(banned, name)
    lines = [f"Banned {name}, whose key is {banned}." if name else f"Banned {banned}."]
    for guest in server.lobby.guests:
        if banned in (guest.key, guest.link.address[0]) and not guest.admin:
            guest.link.close(BANNED)
        if banned == guest.key:
            lines.append(f"To keep out everyone at their address: ban {guest.link.address[0]}")
    return lines


def unban(server: Server, text: str, by: Guest | None = None) -> list[str]:
    bans = server.folder.bans
    lifted = [b for b, name in bans.names.items() if text and likeness(text) in (b, likeness(name))]
    if not lifted:
        raise Mistake(f"'{text}' is not banned. `ban` alone lists who is.")
    bans.lift(lifted)
    return [f"Lifted the ban on {banned}." for banned in lifted]


def start(server: Server, text: str, by: Guest | None = None) -> list[str]:
    if server.run or not server.lobby.guests:
        raise Mistake("A run is going on already." if server.run else "Nobody is here to play.")
    for guest in server.lobby.guests:
        guest.ready = True
    runs.start(server)
    return ["The run has started."]


def save(server: Server, text: str, by: Guest | None = None) -> list[str]:
    if not server.run:
        raise Mistake("No run is going on.")
    runs.keep(server)
    return ["The run is being saved."]


def resume(server: Server, text: str, by: Guest | None = None) -> list[str]:
    runs.resume_offered(server)
    return ["The saved run goes on."]


def end(server: Server, text: str, by: Guest | None = None) -> list[str]:
    if not server.run:
        raise Mistake("No run is going on.")
    runs.finish(server, "an admin ended it")
    return ["Everyone is back in the lobby."]


def stop(server: Server, text: str, by: Guest | None = None) -> list[str]:
    server.stopping = True
    return ["Stopping."]


COMMANDS: dict[str, tuple[Callable[[Server, str, Guest | None], list[str]], str, str]] = {
    "status": (status, "", "shows the game, and each player's number, key and address"),
    "say": (say, "TEXT", "tells everyone"),
    "kick": (kick, "PLAYER", "sends one away, by name, number or key"),
    "ban": (ban, "[PLAYER|KEY|ADDRESS]", "keeps one out for good; alone, lists the bans"),
    "unban": (unban, "NAME|KEY|ADDRESS", "lifts a ban"),
    "start": (start, "", "starts a run, whether or not all are ready"),
    "save": (save, "", "saves the run now"),
    "resume": (resume, "", "goes on with the newest saved run"),
    "end": (end, "", "saves and ends the run, and returns to the lobby"),
    "mods": (mod_commands.mods, "", "lists the mods and their states"),
    "reload": (mod_commands.reload, "", "reads the mods again, and retries stopped ones"),
    "profile": (mod_commands.profile, "", "shows each mod's time and memory"),
    "lua": (mod_commands.lua, "[@MOD] CODE", "runs Lua, in which `me` is your character"),
    "stop": (stop, "", "tells the players, and stops the server"),
}


def usage() -> list[str]:
    return [f"{name} {takes}".ljust(26) + does for name, (_, takes, does) in COMMANDS.items()]


def obey(server: Server, line: str, by: str, guest: Guest | None = None) -> Answer:
    name, _, text = (line := shortened(line)).removeprefix("/").partition(" ")
    if (name := name.lower()) in ("", "help"):
        return Answer(True, usage())
    log.info("%s: %s", by, line)
    try:
        if name not in COMMANDS:
            raise unknown("command", name, [*COMMANDS, "help"])
        return Answer(True, [shortened(each) for each in COMMANDS[name][0](server, text, guest)])
    except Mistake as mistake:
        return Answer(False, [shortened(mistake)])
