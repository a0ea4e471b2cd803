"""Changes a running server's settings: when its file is saved, or as its host asks."""

import logging

from msgspec.structs import replace

from torchfall.errors import Mistake
from torchfall.net.endings import Refused
from torchfall.protocol import messages
from torchfall.server import admission
from torchfall.server.config import Config, checked_address
from torchfall.server.server import Server
from torchfall.translatable import tr

log = logging.getLogger(__name__)

AT_THE_START = (
    "bind", "port", "announce", "metrics", "log_format", "data_folder", "mods_folder", "mod_set",
    "disabled_plugins", "plugin_settings",
)  # fmt: skip
"""The settings that a running server cannot change."""


def apply(server: Server, config: Config) -> None:
    """Raises `Mistake`, and then nothing has changed."""
    server.lobby.configure(config)
    before, server.config = server.config, config
    server.handshakes.use_passcode(config.passcode)
    if config.mods != before.mods:
        server.mods.folders.fixed = config.mods
        server.mods.folders.changed.set()
    for connection in server.lobby.connections:
        connection.admin = server.lobby.is_admin(connection.key)
        try:
            for seat in () if connection.admin else connection.seats:
                admission.check_access(server, seat.key, connection.link.address[0])
        except Refused as refusal:
            connection.link.close(refusal.ending)


def reload_file(server: Server) -> list[str]:
    """What has come of it."""
    if not server.config_file:
        return []
    old, lines = server.config, []
    try:
        new = server.config_file.read_again()
        changed = [
            name for name in new.__struct_fields__ if getattr(new, name) != getattr(old, name)
        ]
        with server.config_file.naming_the_line():
            apply(server, replace(new, **{name: getattr(old, name) for name in AT_THE_START}))
    except Mistake as mistake:
        raise Mistake(f"The settings stay as they were: {mistake}") from None
    if live := [name for name in changed if name not in AT_THE_START]:
        lines.append(f"Changed: {', '.join(live)}.")
    if late := [name for name in changed if name in AT_THE_START]:
        lines.append(f"These change at the next start: {', '.join(late)}.")
    return lines


def follow_file(server: Server, now: float) -> None:
    if server.config_file and server.config_file.has_changed(now):
        try:
            for line in reload_file(server):
                log.info("%s", line)
        except Mistake as mistake:
            log.warning("%s", mistake)


def open_up(server: Server, asked: messages.OpenUp) -> None:
    old, relay = server.config, checked_address(asked.relay, tr("The relay"))
    passcode, listed = asked.passcode.strip(), asked.listed and bool(relay)
    apply(
        server,
        replace(old, passcode=passcode, open_port=asked.open_port, relay=relay, listed=listed),
    )
    if passcode != old.passcode.strip():
        server.lobby.broadcast(messages.NewPasscode(passcode))
