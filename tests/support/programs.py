"""Runs the real command, and finds the programs that some tests need."""

import contextlib
import json
import os
import re
import shutil
import socket
import subprocess
import sys
import time
import types
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
COMMAND = [sys.executable, "-m", "torchfall_launcher"]
PATIENCE = int(os.getenv("TORCHFALL_TEST_PATIENCE", 90))


def torchfall(*arguments, **environment):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)], capture_output=True, encoding="utf-8",
        env=os.environ | environment, timeout=300, stdin=subprocess.DEVNULL,
    )  # fmt: skip


def torchfall_json(*arguments, **environment):
    done = torchfall(*arguments, "--json", **environment)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def free_port():
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as trial:
        trial.bind(("127.0.0.1", 0))
        return trial.getsockname()[1]


def unavailable(reason):
    (pytest.fail if os.environ.get("TORCHFALL_REQUIRE_ALL_TESTS") else pytest.skip)(reason)


def need(*programs):
    if missing := [program for program in programs if not shutil.which(program)]:
        unavailable(f"needs {' and '.join(missing)}")


def wait_for(condition, what, seconds=PATIENCE):
    """The limit only ends a test that is stuck. It says nothing about speed."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)
    return result


@contextlib.contextmanager
def running(command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()
            try:
                process.wait(10)
            except subprocess.TimeoutExpired:
                process.kill()


@contextlib.contextmanager
def serving(
    folder,
    *arguments,
    stdin=subprocess.DEVNULL,
    prefix=(),
    command=COMMAND,
    verb="serve",
    **environment,
):
    """`torchfall serve`, on a free port unless one is given. `said()` is what it has printed."""
    output = Path(folder, f"serve-{time.monotonic_ns()}.txt")
    command = [*prefix, *command, verb, "--port", "0", *map(str, arguments)]
    with (
        output.open("w") as file,
        running(command, stdin=stdin, stdout=file, stderr=file, env=os.environ | environment) as it,
    ):

        def said():
            return output.read_text("utf-8")

        def listening():
            assert it.poll() is None, said()
            return re.search(r"listening on (\[[\w:]+\]|[\d.]+):(\d+)", said())

        host, port = wait_for(listening, "the server to listen").groups()
        yield types.SimpleNamespace(
            process=it, said=said, address=(host.strip("[]"), int(port)), written=f"{host}:{port}"
        )
