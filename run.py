"""Sets Torchfall up in `.venv` and starts it. It needs nothing but Python.

    python3 run.py [ARGUMENTS]          the game, or any `torchfall` command
    python3 run.py test [ARGUMENTS]     the tests
    python3 run.py benchmarks [NAMES]   the benchmarks

This file avoids newer syntax, so that any Python can read it and say which versions work.
"""

import hashlib
import os
import subprocess
import sys

OLDEST, NEWEST = (3, 11), (3, 14)
ROOT = os.path.dirname(os.path.abspath(__file__))
VENV = os.path.join(ROOT, ".venv")
PYTHON = os.path.join(VENV, *(("Scripts", "python.exe") if os.name == "nt" else ("bin", "python")))


def say(text):
    sys.stderr.write(text + "\n")


def check_version():
    if not OLDEST <= sys.version_info[:2] <= NEWEST:
        versions = OLDEST + NEWEST + tuple(sys.version_info[:2])
        sys.exit("Torchfall needs Python %d.%d to %d.%d, and this is Python %d.%d." % versions)


def fingerprint():
    """Changes when the environment must be installed again: new needs, or a moved folder."""
    digest = hashlib.sha256(os.fsencode(ROOT))
    for name in ("pyproject.toml", "constraints.txt"):
        with open(os.path.join(ROOT, name), "rb") as file:
            digest.update(file.read())
    return digest.hexdigest()[:16]


def install(extra):
    done = os.path.join(VENV, "installed-%s-%s" % (extra or "game", fingerprint()))
    if os.path.exists(done) and os.path.exists(PYTHON):
        return
    say("Installing Torchfall into .venv. This happens once, and takes a minute or two.")
    usable = os.path.exists(PYTHON) and not subprocess.call(
        [PYTHON, "-m", "pip", "--version"], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    if not usable and subprocess.call([sys.executable, "-m", "venv", "--clear", VENV]):
        sys.exit("Python could not make .venv. On Debian or Ubuntu, install python3-venv.")
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    project = ".[%s]" % extra if extra else "."
    options = ["--prefer-binary", "--constraint", "constraints.txt", "--editable", project]
    if subprocess.call(pip + options, cwd=ROOT, stdout=sys.stderr):
        sys.exit("The installation failed; pip says why above. Run this again to retry.")
    open(done, "w").close()


def main(arguments):
    check_version()
    if arguments[:1] == ["test"]:
        install("test")
        os.chdir(ROOT)
        command = [PYTHON, "-m", "pytest"] + arguments[1:]
    elif arguments[:1] == ["benchmarks"]:
        install("test,benchmarks")
        command = [PYTHON, os.path.join(ROOT, "tests", "benchmarks", "all.py")] + arguments[1:]
    else:
        install("testing" if arguments[:2] == ["plugin", "test"] else "")
        command = [PYTHON, "-P", "-m", "torchfall_launcher"] + arguments
    if os.name != "nt":
        os.execv(PYTHON, command)  # so that signals reach the game itself
    try:
        return subprocess.call(command)
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
