"""The admins' commands, as typed on the console, in chat, or after `torchfall admin`."""

import contextlib
import datetime
import logging
from collections.abc import Callable

from torchfall.engine.tick import run_commands
from torchfall.errors import Mistake, unknown
from torchfall.net.addresses import written
from torchfall.net.endings import BANNED, told
from torchfall.net.identity import checked_key
from torchfall.protocol.messages import Answer
from torchfall.server import admission, reconfiguring, runs
from torchfall.server.bans import prefix_of, written_prefix
from torchfall.server.connection import Seat
from torchfall.server.lobby import likeness
from torchfall.server.server import Server, status_of
from torchfall.text import shortened
from torchfall.translatable import tr

log = logging.getLogger(__name__)


def find_seat(server: Server, text: str) -> Seat:
    """By seat number or key before name, so that no name can stand in for another player."""
    seats, given = server.lobby.seats, text.lower().removeprefix("#")
    if not text:
        raise Mistake("Whom? `status` lists the players.")
    found = [seat for seat in seats if given in (str(seat.id), seat.key)]
    found += [seat for seat in seats if likeness(seat.name) == likeness(text)]
    if not found:
        raise Mistake(f"Nobody here is called '{text}'. `status` lists the players.")
    return found[0]


def _check_not_admin(server: Server, key: str) -> None:
    if server.lobby.is_admin(key):
        raise Mistake("An admin cannot be kicked or banned.")


def status(server: Server, text: str, by: Seat | None) -> list[str]:
    now, where = status_of(server), written(server.folder.listener.address)
    doing = f"floor {now.floor}" if now.floor else "in the lobby"
    lines = [
        f"{now.name} on {where}: {now.mode}, {doing}, {now.players} of {now.max_players} players,"
        f" up for {datetime.timedelta(seconds=now.uptime_seconds)}",
        *server.reachability.news,
    ]
    for seat in server.lobby.seats:
        link, admin = seat.connection.link, seat.connection.admin
        marks = {"owner": seat is server.lobby.owner, "admin": admin, "idle": seat.idle}
        marks |= {"spectator": seat.spectates, "muted": server.moderation.muted.has(seat.key)}
        marks["relayed"] = link.address != link.path
        facts = [f"key {seat.key}", link.address[0], f"{link.round_trip * 1e3:.0f} ms"]
        facts += [mark for mark, applies in marks.items() if applies]
        lines.append(f"{seat.id}. {seat.name}: {', '.join(facts)}")
    return lines


def say(server: Server, text: str, by: Seat | None) -> list[str]:
    if not text:
        raise Mistake("Say what?")
    server.lobby.tell_all(f"[Server] {text}")
    return []


def kick(server: Server, text: str, by: Seat | None) -> list[str]:
    seat = find_seat(server, text)
    _check_not_admin(server, seat.key)
    if seat.link.place:
        admission.remove_seat(server, seat, tr("An admin has kicked you from the game."))
    else:
        seat.connection.link.close(told(tr("An admin has kicked you from the game.")))
    return [f"Kicked {seat.name}."]


def _ban_target(server: Server, text: str) -> tuple[str, str]:
    """An address or a key, and the name that goes with it."""
    if ("." in text or ":" in text) and (prefix := prefix_of(text)):
        return written_prefix(prefix), ""
    with contextlib.suppress(Mistake):
        return (seat := find_seat(server, text)).key, seat.name
    for key, name in reversed(server.leavers):
        if text.lower() == key or likeness(text) == likeness(name):
            return key, name
    with contextlib.suppress(Mistake):
        return checked_key(text), ""
    raise Mistake(f"'{text}' is not a player, a key or an address.")


def ban(server: Server, text: str, by: Seat | None) -> list[str]:
    bans = server.folder.bans
    if not text:
        return [f"{banned} {name}" for banned, name in bans.names.items()] or ["Nobody is banned."]
    banned, name = _ban_target(server, text)
    _check_not_admin(server, banned)
    bans.add(banned, name)
    lines = [f"Banned {name}, whose key is {banned}." if name else f"Banned {banned}."]
    for each in server.lobby.connections:
        seat = next((seat for seat in each.seats if seat.key == banned), None)
        if (seat or bans.has_address(each.link.address[0])) and not each.admin:
            each.link.close(BANNED)
        elif seat:
            admission.remove_seat(server, seat, BANNED.text)
        if seat and not each.admin:
            lines.append(f"To keep out everyone at their address: ban {each.link.network}")
    return lines


def unban(server: Server, text: str, by: Seat | None) -> list[str]:
    bans, prefix = server.folder.bans, prefix_of(text)
    text = written_prefix(prefix) if prefix and text.lower() not in bans.names else text
    lifted = [b for b, name in bans.names.items() if text and likeness(text) in (b, likeness(name))]
    if not lifted:
        raise Mistake(f"'{text}' is not banned. `ban` alone lists who is.")
    bans.lift(lifted)
    return [f"Lifted the ban on {banned}." for banned in lifted]


def invite(server: Server, text: str, by: Seat | None) -> list[str]:
    return [str(server.reachability.invite(server.config))]


def mute(server: Server, text: str, by: Seat | None) -> list[str]:
    seat = find_seat(server, text)
    server.moderation.muted.add(seat.key)
    seat.connection.tell(tr("An admin has muted you."))
    return [f"Muted {seat.name}, until `unmute` or the server's next start."]


def unmute(server: Server, text: str, by: Seat | None) -> list[str]:
    server.moderation.muted.remove((seat := find_seat(server, text)).key)
    return [f"{seat.name} may write again."]


def start(server: Server, text: str, by: Seat | None) -> list[str]:
    if server.run or not server.lobby.players:
        raise Mistake("A run is going on already." if server.run else "Nobody is here to play.")
    for seat in server.lobby.players:
        seat.ready = True
    runs.start(server)
    return ["The run has started."]


def save(server: Server, text: str, by: Seat | None) -> list[str]:
    if not server.run:
        raise Mistake("No run is going on.")
    runs.save(server)
    return ["The run is being saved."]


def resume(server: Server, text: str, by: Seat | None) -> list[str]:
    if server.run and server.run.world.verdict_waits:
        server.run.world.dormant.since, server.run.world.verdict_waits = None, False
        return ["The run goes on without what is dormant."]
    runs.resume_offered(server)
    return ["The saved run goes on."]


def end(server: Server, text: str, by: Seat | None) -> list[str]:
    if not server.run:
        raise Mistake("No run is going on.")
    runs.finish(server, "an admin ended it")
    return ["Everyone is back in the lobby."]


def stop(server: Server, text: str, by: Seat | None) -> list[str]:
    server.stopping = True
    return ["Stopping."]


def mods(server: Server, text: str, by: Seat | None) -> list[str]:
    return [
        f"{report.name} {report.version}: {'. '.join([report.state, *report.errors[:1]])}"
        for report in server.mods.reports()
    ] or ["There are no mods."]


def reload(server: Server, text: str, by: Seat | None) -> list[str]:
    lines = reconfiguring.reload_file(server)
    server.mods.refresh(retry_stopped=True)
    runs.follow_mods(server)
    return lines + mods(server, text, by)


def profile(server: Server, text: str, by: Seat | None) -> list[str]:
    scripts = sorted(server.mods.scripts, key=lambda script: -script.budget.seconds_per_tick)
    whole = f"A tick takes {status_of(server).tick_microseconds / 1000:.2f} ms of 16.7."
    return [whole] + [
        f"{script.name}: {script.budget.seconds_per_tick * 1000:.2f} ms a tick,"
        f" {script.budget.kilobytes / 1024:.1f} MB"
        for script in scripts
    ]


def lua(server: Server, text: str, by: Seat | None) -> list[str]:
    if not (text and server.run):
        raise Mistake("During a run, try: lua game.floor" if text == "" else "No run is going on.")
    server.run.info.console = True
    player = by.subscriber.player if by and by.subscriber else None
    return server.mods.console.run(text, server.run.world, player)


COMMANDS: dict[str, tuple[Callable[[Server, str, Seat | None], list[str]], str, str]] = {
    "status": (status, "", "shows the game, and each player's number, key and address"),
    "invite": (invite, "", "shows the one word by which friends join"),
    "say": (say, "TEXT", "tells everyone"),
    "kick": (kick, "PLAYER", "sends one away, by name, number or key"),
    "ban": (ban, "[PLAYER|KEY|ADDRESS]", "keeps one out for good; alone, lists the bans"),
    "unban": (unban, "NAME|KEY|ADDRESS", "lifts a ban"),
    "mute": (mute, "PLAYER", "keeps one's chat from everyone"),
    "unmute": (unmute, "PLAYER", "lets one write again"),
    "start": (start, "", "starts a run, whether or not all are ready"),
    "save": (save, "", "saves the run now"),
    "resume": (resume, "", "goes on with the newest saved run, or one that waits for a mod"),
    "end": (end, "", "saves and ends the run, and returns to the lobby"),
    "mods": (mods, "", "lists the mods and their states"),
    "reload": (reload, "", "reads the server's file and the mods again, and retries stopped ones"),
    "profile": (profile, "", "shows each mod's time and memory"),
    "lua": (lua, "[@MOD] CODE", "runs Lua, in which `me` is your character"),
    "stop": (stop, "", "tells the players, and stops the server"),
}
YIELDING = "invite", "mute", "unmute"
"""In chat, a mod's command of the same name comes before these."""


def usage() -> list[str]:
    return [f"{name} {takes}".ljust(26) + does for name, (_, takes, does) in COMMANDS.items()]


def execute(server: Server, line: str, by: str, seat: Seat | None = None) -> Answer:
    name, _, text = (line := shortened(line)).removeprefix("/").partition(" ")
    if (name := name.lower()) in ("", "help"):
        return Answer(True, usage())
    log.info("%s: %s", by, line)
    try:
        if name not in COMMANDS:
            raise unknown("command", name, [*COMMANDS, "help"])
        return Answer(True, [shortened(each) for each in COMMANDS[name][0](server, text, seat)])
    except Mistake as mistake:
        return Answer(False, [shortened(mistake)])


def submit(
    server: Server, line: str, by: str, reply: Callable[[Answer], object], seat: Seat | None = None
) -> None:
    """As `execute`, but a line of Lua waits for the run's next tick."""
    if server.run and shortened(line).removeprefix("/").lower().startswith("lua "):
        server.run.world.commands.append(lambda: reply(execute(server, line, by, seat)))
    else:
        if server.run:
            run_commands(server.run.world)  # so that a `save` after a line of Lua has its effect
        reply(execute(server, line, by, seat))
