"""The process in which mods run: `python -m torchfall.lua.worker`.

Each mod has a Lua runtime of its own. This reads only which runtime a call is for. The runtime's
trusted Lua then reads and writes the pipes itself, so no Python object is ever within a mod's
reach. A thread ends the process when a call has had its seconds of CPU. Before the first call, the
operating system confines the process; from then on nothing can be imported.
"""

import locale
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

from lupa.lua54 import LuaError, LuaRuntime

from torchfall.lua.confinement.report import UNCONFINED, Confinement
from torchfall.lua.limits import CALL, LENGTH, MOST_BYTES, OUT_OF_MEMORY, OUT_OF_TIME

POLL_SECONDS = 0.02
BOOT = b"""
    MOST_BYTES, LOST_IN_MIDSTREAM = ...
    python, package.path, package.cpath = nil, "", ""
    return function(name, text) package.preload[name] = assert(load(text, "=(torchfall)", "t")) end
"""


def _deny(*_: object) -> NoReturn:
    raise AttributeError


def _open(modules: dict[bytes, bytes]) -> Callable[[], None]:
    runtime = LuaRuntime(
        encoding=None,
        register_eval=False,
        register_builtins=False,
        attribute_handlers=(_deny, _deny),
        max_memory=2 * MOST_BYTES,
    )
    preload = runtime.execute(BOOT, MOST_BYTES, OUT_OF_MEMORY)
    for name, text in modules.items():
        preload(name, text)
    serve: Callable[[], None] = runtime.execute(b'return (require("main"))')
    return serve


class _Watchdog:
    """Ends this process when a call has used up its CPU time."""

    def __init__(self) -> None:
        self.call: tuple[float] | None = None
        """The seconds that the running call may take, in a tuple that is new for each call."""

    def run(self) -> None:
        seen, since = self.call, 0.0
        while True:
            time.sleep(POLL_SECONDS)
            if (call := self.call) is not seen:
                seen, since = call, time.process_time()
            elif call and time.process_time() - since > call[0]:
                os._exit(OUT_OF_TIME)


def _confine() -> Confinement:
    if UNCONFINED in sys.argv:
        return Confinement(errors=("a confined worker does not start on this computer",))
    from torchfall.lua.confinement.apply import confine  # it needs ctypes, which a Python may lack

    return confine()


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server, which then ends this
    # Or on Windows, `lower` and `%s` would take the bytes of UTF-8 for letters and spaces.
    locale.setlocale(locale.LC_CTYPE, "C")
    files = Path(__file__).with_name("runtime").glob("*.lua")
    modules = {path.stem.encode(): path.read_bytes() for path in files}
    watch, mods = _Watchdog(), dict[int, Callable[[], None]]()
    threading.Thread(target=watch.run, daemon=True).start()
    report = _confine().encode()
    _open(modules)  # if Lua cannot run so confined, that shows before the greeting
    os.write(sys.stdout.fileno(), LENGTH.pack(len(report)) + report)
    while len(header := os.read(sys.stdin.fileno(), CALL.size)) == CALL.size:
        number, seconds = CALL.unpack(header)
        if not seconds:
            mods.pop(number, None)
            continue
        if number not in mods:
            mods[number] = _open(modules)
        watch.call = (seconds,)
        try:
            mods[number]()
        except (LuaError, MemoryError):
            os._exit(OUT_OF_MEMORY)
        watch.call = None


if __name__ == "__main__":
    main()
