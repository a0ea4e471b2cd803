"""Fuzzes the game's readers, one after another. It needs the `fuzz` extra.

    python tests/fuzz [TARGET ...] [--seconds 120]
    python tests/fuzz TARGET --replay FINDING

Each target's corpus, log and findings lie in `--folder`. With findings, the status is 1.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path[0] = str(HERE.parent)

from fuzz.targets import NAMES, make_target  # noqa: E402

MOST_MEGABYTES, CASE_SECONDS, LONGEST_CASE = 2048, 20, 1 << 20


def _arguments():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=", ".join(NAMES))
    parser.add_argument("--seconds", type=int, default=120, help="for each target")
    parser.add_argument(
        "--folder", type=Path, default=Path(tempfile.gettempdir(), "torchfall-fuzz")
    )
    parser.add_argument("--replay", type=Path, help="use one case, without atheris")
    parser.add_argument("--here", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if set(arguments.targets) - set(NAMES) or (arguments.replay and len(arguments.targets) != 1):
        parser.error(f"the targets are {', '.join(NAMES)}, and a replay takes one")
    return arguments


def _confine(folder):
    """Kernels check no bounds unless told to, and numba's cache does not tell the two apart."""
    os.environ.pop("DISPLAY", None)
    os.environ.update(
        TORCHFALL_HOME=str(folder / "home"), TORCHFALL_INTERFACE="127.0.0.1", ALSOFT_DRIVERS="null",
        NUMBA_BOUNDSCHECK="1", NUMBA_CACHE_DIR=str(folder / "kernels"),
    )  # fmt: skip


def _fuzz_here(name, folder, seconds):
    from fuzz import campaign

    flags = {
        "rss_limit_mb": MOST_MEGABYTES, "timeout": CASE_SECONDS, "max_total_time": seconds,
        "max_len": LONGEST_CASE, "len_control": 0, "report_slow_units": 5,
        "artifact_prefix": f"{folder / 'findings'}{os.sep}",
    }  # fmt: skip
    campaign.run(name, folder, [f"-{flag}={value}" for flag, value in flags.items()])


def _is_sound(name, root, seconds):
    folder = root / name
    shutil.rmtree(folder / "findings", ignore_errors=True)
    for each in ("corpus", "findings"):
        (folder / each).mkdir(parents=True, exist_ok=True)
    (folder / "tally").write_text("nothing")
    command = [sys.executable, HERE, name, "--here", f"--seconds={seconds}", f"--folder={root}"]
    with (folder / "log").open("w") as log:
        status = subprocess.run(command, stdout=log, stderr=log).returncode
    findings = sorted(path for path in (folder / "findings").iterdir() if not path.suffix)
    print(f"{name}: {(folder / 'tally').read_text()}", flush=True)
    for path in findings:
        told = path.with_suffix(".txt")
        print(f"  {path}", told.read_text().splitlines()[-1][:200] if told.exists() else "")
    if status:
        print(f"  It has ended with status {status}. See {folder / 'log'}")
    return not (findings or status)


def main():
    arguments = _arguments()
    root, names = arguments.folder.resolve(), arguments.targets or NAMES
    _confine(root)
    if arguments.replay:
        from fuzz.cases import Case

        case = Case.from_bytes(arguments.replay.read_bytes())
        print(make_target(names[0], root / names[0]).use(case) or "It is taken.")
    elif arguments.here:
        _fuzz_here(names[0], root / names[0], arguments.seconds)
    else:
        verdicts = [_is_sound(name, root, arguments.seconds) for name in names]
        sys.exit(not all(verdicts))


main()
