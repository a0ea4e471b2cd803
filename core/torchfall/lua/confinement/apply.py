"""Confines this process for good, and then tries what should be denied."""

import os
import socket
import sys
import time

from torchfall.lua.confinement.report import NETWORK, PROCESSES, READING, WRITING, Confinement

if sys.platform == "win32":
    from torchfall.lua.confinement.windows import MEANS
elif sys.platform == "darwin":
    from torchfall.lua.confinement.macos import MEANS
else:
    from torchfall.lua.confinement.linux import MEANS


def _load_time_zone() -> None:
    """With TZ unset, glibc looks at the zone's file at each `mktime`, and takes UTC if it can't."""
    if sys.platform == "linux":
        os.environ.setdefault("TZ", ":/etc/localtime")
        time.tzset()
    time.localtime()


def _bind() -> None:
    with socket.socket() as trial:
        trial.bind(("127.0.0.1", 0))


def _start_process() -> None:
    if sys.platform == "win32":
        # Should it start, it must print nothing: its output would go into the server's pipe.
        os.spawnv(os.P_WAIT, sys.executable, ["python", "-S", "-c", "pass"])
    elif child := os.fork():
        os.waitpid(child, 0)
    else:
        os._exit(0)


_TRIALS = {
    READING: lambda: os.close(os.open(__file__, os.O_RDONLY)),
    WRITING: lambda: os.close(os.open(__file__, os.O_WRONLY)),
    NETWORK: _bind,
    PROCESSES: _start_process,
}


def _is_refused(what: str) -> bool:
    try:
        _TRIALS[what]()
    except OSError:
        return True
    return False


def confine() -> Confinement:
    """Nothing can be imported afterwards. A thing counts as denied only if trying it fails."""
    _load_time_zone()
    means, promised, errors = list[str](), set[str](), list[str]()
    for name, apply, denies in MEANS:
        try:
            apply()
        except Exception as error:  # a missing function too: mods then have Lua's wall alone
            errors.append(f"{name}: {error}")
        else:
            means.append(name)
            promised.update(denies)
    denied = [what for what in _TRIALS if what in promised and _is_refused(what)]
    errors += [f"{what} should be denied, and is not" for what in sorted(promised - set(denied))]
    return Confinement(tuple(means), tuple(denied), tuple(errors))
