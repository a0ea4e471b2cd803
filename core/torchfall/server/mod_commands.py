"""A server's dealings with its mods: new content for clients, news for admins, and commands."""

from __future__ import annotations

from typing import TYPE_CHECKING

from torchfall.errors import Mistake
from torchfall.protocol import messages
from torchfall.server.guest import Guest
from torchfall.text import shortened

if TYPE_CHECKING:
    from torchfall.server.server import Server

STATE_TICKS = 12
MOST_TOLD_ON_ARRIVAL = 8


def tell_admins(server: Server, ticks: int) -> None:
    mods, guests = server.mods, server.lobby.guests
    faults = server.run.world.faults.news if server.run else None
    while faults:
        mods.notices.append((True, faults.popleft()))
    while mods.notices:
        is_error, text = mods.notices.popleft()
        for guest in (guest for guest in guests if guest.admin):
            guest.send(messages.Notice("error" if is_error else "mod", shortened(text)))
    for host in (g for g in guests if g.key == server.lobby.host and ticks % STATE_TICKS == 0):
        if (reports := mods.reports()) != host.mods_told:
            host.mods_told = reports
            host.send(messages.ModStates(reports))


def greet(server: Server, admin: Guest) -> None:
    """Tell an admin what went wrong before it came."""
    lines = [f"The plugin {p.name} failed: {p.error}" for p in server.registry.plugins if p.error]
    lines += [f"{r.name}: {error}" for r in server.mods.reports() for error in r.errors]
    lines += dict.fromkeys(line for report in server.mods.reports() for line in report.warnings)
    for line in lines[:MOST_TOLD_ON_ARRIVAL]:
        admin.send(messages.Notice("error", shortened(line)))


def mods(server: Server, text: str, guest: Guest | None) -> list[str]:
    return [
        f"{report.name} {report.version}: {'. '.join([report.state, *report.errors[:1]])}"
        for report in server.mods.reports()
    ] or ["There are no mods."]


def reload(server: Server, text: str, guest: Guest | None) -> list[str]:
    server.mods.refresh(retry_stopped=True)
    server.follow_mods()
    return mods(server, text, guest)


def profile(server: Server, text: str, guest: Guest | None) -> list[str]:
    scripts = sorted(server.mods.scripts, key=lambda script: -script.budget.seconds_per_tick)
    whole = f"A tick takes {server.status().tick_microseconds / 1000:.2f} ms of 16.7."
    return [whole] + [
        f"{script.name}: {script.budget.seconds_per_tick * 1000:.2f} ms a tick,"
        f" {script.budget.kilobytes / 1024:.1f} MB"
        for script in scripts
    ]


def lua(server: Server, text: str, guest: Guest | None) -> list[str]:
    if not (text and server.run):
        raise Mistake("During a run, try: lua game.floor" if text == "" else "No run is going on.")
    server.note_console()
    player = guest.subscriber.player if guest and guest.subscriber else None
    return server.mods.console.run(text, server.run.world, player)
