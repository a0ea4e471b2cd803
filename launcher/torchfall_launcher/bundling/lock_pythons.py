"""Rewrites `pythons.json` with conda-forge's newest builds. It needs micromamba.

    python -m torchfall_launcher.bundling.lock_pythons

The file has, for each platform and Python, the packages to unpack, and for each package its digest.
Under `licences` are the packages that are fetched only for their licence texts.
"""

import json
import os
import subprocess
import tempfile
from pathlib import Path

from packaging.version import Version

from torchfall_launcher.bundling.licences import CONDA_PLATFORM
from torchfall_launcher.bundling.packages import LOCK
from torchfall_launcher.bundling.targets import OLDEST_GLIBC, OLDEST_MACOS, PYTHONS, SYSTEMS

LEFT_OUT = (
    "tk", "ncurses", "readline", "tzdata", "ca-certificates", "pip", "setuptools", "wheel",
    "packaging", "python_abi", "ld_impl", "_openmp_mutex", "libgomp", "libgcc-ng", "libpython",
    "libnsl", "libxcrypt", "ucrt", "vc", "vcomp14",
)  # fmt: skip
"""What only modules that we drop need, what the system has, and what is no more than a name."""
WITH_ICU = "icu-", "libsqlite-", "libstdcxx-"
INSIDE_PANDA3D = (
    "openal-soft", "freetype", "harfbuzz", "libjpeg-turbo", "libpng", "libtiff", "openexr",
    "libopus", "libogg", "libvorbis",
)  # fmt: skip
"""Its wheel has builds of these, and no text of their licences."""


def solved(platform: str, *wanted: str) -> dict[str, str]:
    oldest = {
        "CONDA_OVERRIDE_GLIBC": f"2.{OLDEST_GLIBC}",
        "CONDA_OVERRIDE_OSX": f"{OLDEST_MACOS}.0",
    }
    with tempfile.TemporaryDirectory() as folder:
        command = ["micromamba", "create", "--dry-run", "--yes", "--json", "--override-channels"]
        command += ["--prefix", str(Path(folder, "env")), "--channel", "conda-forge"]
        command += ["--platform", platform, *wanted]
        plan = json.loads(subprocess.check_output(command, env=os.environ | oldest))
    return {
        each["fn"]: each["sha256"]
        for each in plan["actions"]["LINK"]
        if each["name"].partition("_linux")[0] not in LEFT_OUT
    }


def without_icu(platform: str, packages: dict[str, str]) -> dict[str, str]:
    """Only some builds of SQLite need ICU, which is 40 MB. This takes the newest that does not.

    Python asks for the version that it was built beside, but uses nothing that is that new.
    """
    if not any(name.startswith("icu-") for name in packages):
        return packages
    command = ["micromamba", "search", "--json", "--override-channels", "--channel", "conda-forge"]
    found = json.loads(subprocess.check_output([*command, "--platform", platform, "libsqlite"]))
    builds = (each for each in found["result"]["pkgs"] if "icu" not in " ".join(each["depends"]))
    sqlite = max(builds, key=lambda each: (Version(each["version"]), each["build_number"]))
    kept = {name: digest for name, digest in packages.items() if not name.startswith(WITH_ICU)}
    return kept | {sqlite["fn"]: sqlite["sha256"]}


def main() -> None:
    lock: dict[str, object] = {}
    for system in SYSTEMS.values():
        found = {
            python: without_icu(system.conda, solved(system.conda, f"python={python}"))
            for python in PYTHONS
        }
        digests = {name: digest for each in found.values() for name, digest in each.items()}
        lists = {python: " ".join(sorted(each)) for python, each in found.items()}
        lock[system.conda] = {"pythons": lists, "sha256": dict(sorted(digests.items()))}
    lock["licences"] = dict(sorted(solved(CONDA_PLATFORM, "--no-deps", *INSIDE_PANDA3D).items()))
    LOCK.write_text(json.dumps(lock, indent=1) + "\n", "ascii")


if __name__ == "__main__":
    main()
