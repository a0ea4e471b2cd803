"""`torchfall doctor`: what somebody who helps with a problem would ask for."""

import contextlib
import importlib.metadata
import platform
import socket
from collections.abc import Callable

import click

from torchfall import VERSION
from torchfall.errors import Mistake
from torchfall.folders import cache_folder, data_folder
from torchfall_launcher.cli import options
from torchfall_launcher.cli.loading import loaded_content
from torchfall_launcher.cli.output import print_json, print_table

LIBRARIES = "panda3d", "numpy", "numba", "qh3", "zeroconf"
LOG_LINES = 8


def _graphics() -> str:
    from torchfall.render.display import Display

    with contextlib.closing(Display((64, 64))) as display:
        return display.driver


def _sound() -> str:
    from torchfall.render.audio import Audio

    with contextlib.closing(Audio()) as audio:
        return "working" if audio.working else "no sound device was found"


def _gamepads() -> str:
    from torchfall_launcher.input.gamepads import Gamepads

    with contextlib.closing(Gamepads()) as gamepads:
        return ", ".join(pad.name for pad in gamepads.poll(0)) or "none"


def _plugins() -> str:
    with loaded_content(warn=False) as registry:
        return ", ".join(p.name + (f" ({p.error})" if p.error else "") for p in registry.plugins)


def _confinement() -> str:
    from torchfall.lua.worker_process import start_worker

    with contextlib.closing(start_worker(lambda: None)) as worker:
        return str(worker.confinement)


def _port(host: str, port: int) -> str:
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as trial:
        try:
            trial.bind((host, port))
        except OSError as error:
            return f"UDP {port}: {error.strerror}"
    return f"UDP {port} is free"


def _tried(check: Callable[[], str]) -> str:
    try:
        return check()
    except Mistake as mistake:
        return str(mistake)


@click.command()
@options.as_json
def doctor(as_json: bool) -> None:
    """Show versions, folders, the log, graphics, sound, the sandbox and the addresses to share."""
    from torchfall.logs import launcher_log
    from torchfall.net.addresses import confinement, own_addresses, written
    from torchfall.net.endings import NETWORK_HINT
    from torchfall.protocol.messages import PROTOCOL
    from torchfall.server.folder import servers_folder
    from torchfall_launcher.user.profile import load_profile
    from torchfall_launcher.user.settings import load_settings, settings_path

    (settings, trouble), log = load_settings(), launcher_log()
    profile, more = load_profile(settings.profile)
    interface = confinement(settings.interface)
    lines = log.read_text("utf-8", "replace").splitlines()[-LOG_LINES:] if log.exists() else []
    facts = {
        "torchfall": f"{VERSION}, protocol {PROTOCOL}",
        "python": f"{platform.python_version()} on {platform.platform()}",
        "libraries": ", ".join(f"{name} {importlib.metadata.version(name)}" for name in LIBRARIES),
        "plugins": _tried(_plugins),
        "sandbox": _tried(_confinement),
        "data": str(data_folder()),
        "cache": str(cache_folder()),
        "settings": f"{settings_path()} {trouble}".strip(),
        "servers": str(servers_folder()),
        "log": str(log),
        "graphics": _tried(_graphics),
        "sound": _sound(),
        "gamepads": _gamepads(),
        "name": f"{profile.name} {more}".strip(),
        "key": profile.identity.key,
        "addresses": ", ".join(written((each, settings.port)) for each in own_addresses(interface)),
        "port": _port(interface, settings.port),
    }
    if as_json:
        print_json(facts | {"log_lines": lines})
        return
    rows = [(name.title(), fact) for name, fact in facts.items()]
    rows += [("" if index else "Log's end", line) for index, line in enumerate(lines)]
    rows.append(("If nobody can join", f"{NETWORK_HINT} Allow UDP {settings.port} and 5353."))
    print_table("Torchfall's doctor", ("", ""), rows)
