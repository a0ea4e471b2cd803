"""`torchfall serve`: a server with a console and a log, which stops cleanly on a signal."""

import contextlib
import logging
import queue
import signal
import sys
import threading
from pathlib import Path

from torchfall import VERSION
from torchfall.engine.warmup import compile_kernels
from torchfall.logs import keep_log
from torchfall.lua.mod_folders import ModFolders
from torchfall.lua.mods import watched_mods
from torchfall.net.addresses import own_addresses, written
from torchfall.protocol.messages import Answer
from torchfall.server import commands, runs
from torchfall.server.agones import Agones
from torchfall.server.config import Config, ConfigFile
from torchfall.server.folder import ServerFolder
from torchfall.server.loop import serve
from torchfall.server.server import Server
from torchfall.signals import stop_requests

log = logging.getLogger(__name__)

LONGEST_LINE, MOST_WAITING = 4096, 64


def _print_answer(answer: Answer) -> None:
    for line in answer.lines:
        with contextlib.suppress(OSError):  # the terminal may be gone
            print(line, flush=True)


def _read_console(lines: queue.Queue[str]) -> None:
    """Until standard input ends, which the server outlives."""
    # Not through `sys.stdin`: a thread that holds its lock would abort the interpreter's exit.
    with (
        contextlib.suppress(OSError),
        open(
            sys.stdin.fileno(), encoding=sys.stdin.encoding, errors="replace", closefd=False
        ) as typed,
    ):
        while line := typed.readline(LONGEST_LINE):
            if line.strip():
                lines.put(line)


def run_dedicated(
    config: Config,
    save: Path | None = None,
    *,
    debug: bool = False,
    mod_set: ModFolders | None = None,
    file: ConfigFile | None = None,
    agones: bool = False,
) -> None:
    lines = queue.Queue[str](MOST_WAITING)
    if number := getattr(signal, "SIGTTIN", None):
        signal.signal(number, signal.SIG_IGN)  # or `torchfall serve &` is suspended by its console
    with contextlib.ExitStack() as stack:
        stop = stack.enter_context(stop_requests())
        folder = stack.enter_context(contextlib.closing(ServerFolder(config)))
        assert folder.path
        keep_log(folder.path / "server.log", echo=True, as_json=config.log_format == "json")
        log.info("Torchfall %s is starting. Its data is in %s", VERSION, folder.path)
        mods = watched_mods(
            mod_set or config.mods_folder,
            config.mods,
            config.disabled_plugins,
            debug=debug,
            settings=config.plugin_settings,
        )
        loaded = stack.enter_context(mods)
        with file.naming_the_line() if file else contextlib.nullcontext():
            server = Server(loaded, config, folder, data=folder.path, config_file=file)
        if config.metrics:
            from torchfall.server.metrics import Metrics

            metrics = stack.enter_context(contextlib.closing(Metrics(server)))
            log.info("The metrics are at http://%s/metrics", written(metrics.address))
        compile_kernels()
        if save:
            runs.resume(server, save)
        else:
            runs.resume_if_interrupted(server)
        host, port = folder.listener.address
        where = ", ".join(written((each, port)) for each in own_addresses(host))
        log.info("%s is listening on %s (UDP). Type `help` for commands.", config.name, where)
        if agones:
            stack.enter_context(contextlib.closing(Agones(server)))
        if sys.stdin and not debug:  # a debugger needs the terminal
            threading.Thread(target=_read_console, args=(lines,), daemon=True).start()

        def run_console_line() -> bool:
            if not lines.empty():
                commands.submit(server, lines.get(), "The console", _print_answer)
            return stop.is_set()

        serve(server, run_console_line)
