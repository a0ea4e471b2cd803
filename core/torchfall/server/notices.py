"""Sends admins the errors and states of mods, and everyone the errors in saving."""

import logging

from torchfall.lua.mods import Mods
from torchfall.protocol import messages
from torchfall.server.connection import Connection
from torchfall.server.server import Server
from torchfall.text import shortened
from torchfall.translatable import tr

log = logging.getLogger(__name__)

MOD_STATE_TICKS = 12
MOST_SENT_ON_ARRIVAL = 8


def send_mod_notices(server: Server) -> None:
    mods, connections = server.mods, server.lobby.connections
    faults = server.run.world.faults.news if server.run else None
    while faults:
        mods.notices.append((True, faults.popleft()))
    while mods.notices:
        is_error, text = mods.notices.popleft()
        for admin in (each for each in connections if each.admin):
            admin.send(messages.Notice("error" if is_error else "mod", shortened(text)))
    for each in connections if server.ticks % MOD_STATE_TICKS == 0 else ():
        if each.key == server.host and (reports := mods.reports()) != each.mod_reports_sent:
            each.mod_reports_sent = reports
            each.send(messages.ModStates(reports))


def send_earlier_errors(mods: Mods, admin: Connection) -> None:
    lines = [
        tr("The plugin {name} failed: {reason}", name=p.name, reason=p.error)
        for p in mods.registry.plugins
        if p.error
    ]
    lines += [f"{r.name}: {error}" for r in mods.reports() for error in r.errors]
    lines += dict.fromkeys(line for report in mods.reports() for line in report.warnings)
    for line in lines[:MOST_SENT_ON_ARRIVAL]:
        admin.send(messages.Notice("error", shortened(line)))


def send_save_errors(server: Server) -> None:
    """They are logged at once, and sent when somebody is connected."""
    unsent = server.unsent_save_errors
    server.autosaver.poll()
    while server.autosaver.errors:
        unsent.append(server.autosaver.errors.pop(0))
        log.warning("%s", unsent[-1])
    while unsent and server.lobby.connections:
        error = unsent.popleft()
        for each in server.lobby.connections:
            text = error if each.admin else tr("The server has trouble with saving. See its log.")
            each.send(messages.Notice("error", shortened(text)))
