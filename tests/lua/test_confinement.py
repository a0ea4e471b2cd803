"""What the operating system denies the worker, and what still works there."""

import json
import socket
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from torchfall.lua.confinement.report import EVERYTHING, PROCESSES, WRITING
from torchfall.lua.worker_process import start_worker

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it looks at seccomp")
TRIALS = """
import json, socket, subprocess, sys
from concurrent.futures import ThreadPoolExecutor
from torchfall.lua.confinement.apply import confine

path, port = sys.argv[1:]
trials = {
    "reading files": lambda: open(path, "rb").close(),
    "writing files": lambda: open(path, "ab").close(),
    "network": lambda: socket.socket().connect((b"127.0.0.1", int(port))),
    "new processes": lambda: subprocess.call([sys.executable, "-S", "-c", ""]),
}

def refused():
    for name, trial in trials.items():
        try:
            trial()
        except OSError:
            yield name

with ThreadPoolExecutor(1) as earlier_thread:
    before = earlier_thread.submit(list, refused()).result()
    said = confine().denied
    print(json.dumps([before, said, list(refused()), earlier_thread.submit(list, refused()).result()]))
"""


def test_a_confined_process_is_refused_what_it_says_in_every_thread(tmp_path):
    (path := tmp_path / "secret").write_text("secret")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        command = [sys.executable, "-c", TRIALS, path, str(listener.getsockname()[1])]
        before, said, *threads = json.loads(subprocess.check_output(command, timeout=60))
    assert before == []
    assert said == ([WRITING, PROCESSES] if sys.platform == "win32" else list(EVERYTHING))
    assert all(set(said) <= set(refused) for refused in threads)


@on_linux
def test_the_worker_knows_local_time_and_no_secret(modded, monkeypatch, tmp_path):
    if not Path("/usr/share/zoneinfo/Europe/Berlin").exists():
        pytest.skip("tzdata is not installed")
    monkeypatch.setenv("TZ", "Europe/Berlin")
    monkeypatch.setenv("TORCHFALL_PASSCODE", "lantern")
    game = modded(
        {
            "subject": """
            local function noon(month) return os.time({ year = 2020, month = month, day = 1 }) end
            game.on("run_started", function()
              storage.times = os.date("%H %Z ", noon(1)) .. os.date("%H %Z ", noon(7))
                .. os.date("!%H", noon(7))
            end)
            """
        }
    )
    assert game.storage()["times"] == "12 CET 12 CEST 10"
    worker = game.mods.shared.worker
    assert worker.confinement == (("seccomp",), EVERYTHING, ())
    process, folder = psutil.Process(worker.process.pid), Path(f"/proc/{worker.process.pid}")
    assert "lantern" not in process.environ().values()
    assert [str(each.readlink())[:4] for each in folder.glob("fd/*")] == ["pipe"] * 3
    assert ["Seccomp:\t2" in each.read_text() for each in folder.glob("task/*/status")] == [
        True
    ] * 2


@on_linux
@pytest.mark.parametrize(
    ("fault", "told"),
    [
        ("'riscv64'", "not in force; seccomp: it needs Linux"),
        ("os.write(2, b'Bad system call') and os._exit(1)", "not in force; a confined worker does"),
    ],
)
def test_a_worker_that_cannot_be_confined_runs_and_says_so(
    fault, told, tmp_path, monkeypatch, caplog
):
    (tmp_path / "sitecustomize.py").write_text(
        f"import os, platform\nplatform.machine = lambda: {fault}"
    )
    monkeypatch.setenv("PYTHONPATH", ":".join([str(tmp_path), *sys.path]))
    worker = start_worker(lambda: None)
    assert worker.process.poll() is None
    worker.close()
    assert str(worker.confinement).startswith(told) and told in caplog.text
