"""Fetches the wheels that a wheel needs on another computer.

`pip download --platform` picks files for the target, but reads conditions such as
`sys_platform == "win32"` for the Python that runs it. So requirements are followed here, and pip
only fetches each, from wherever the user has told it to. A wheel is exchanged when another rules
it out, but no older version is tried for the sake of what that version would require.
"""

import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from packaging.metadata import parse_email
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from torchfall.errors import Mistake
from torchfall_launcher.bundling.targets import Target

MOST_ROUNDS = 20


@dataclass(frozen=True)
class Wheel:
    path: Path
    name: str
    version: str
    requirements: tuple[Requirement, ...]


def read_wheel(path: Path) -> Wheel:
    with zipfile.ZipFile(path) as archive:
        (about,) = (each for each in zipfile.Path(archive).iterdir() if each.suffix == ".dist-info")
        fields, _ = parse_email((about / "METADATA").read_bytes())
    requirements = tuple(map(Requirement, fields.get("requires_dist", ())))
    return Wheel(path, canonicalize_name(fields["name"]), fields["version"], requirements)


def run_pip(*arguments: str | Path, purpose: str) -> None:
    pip = sys.executable, "-P", "-m", "pip", "--quiet", "--disable-pip-version-check"
    if subprocess.call([*pip, *arguments]):
        raise Mistake(f"pip could not {purpose}, and says why above")


def _applying(listed: Iterable[Requirement], target: Target, extra: str = "") -> list[Requirement]:
    markers = target.markers() | {"extra": extra}
    return [each for each in listed if not each.marker or each.marker.evaluate(markers)]


def _needs(root: Wheel, chosen: dict[str, Wheel], target: Target) -> dict[str, SpecifierSet]:
    """The versions allowed of all that the root needs, as far as the chosen wheels tell."""
    needs: dict[str, SpecifierSet] = {}
    waiting = _applying(root.requirements, target)
    followed = set()
    while waiting:
        requirement = waiting.pop()
        name = canonicalize_name(requirement.name)
        needs[name] = requirement.specifier & needs.get(name, "")
        for extra in ("", *requirement.extras):
            if name in chosen and (name, extra) not in followed:
                followed.add((name, extra))
                waiting += _applying(chosen[name].requirements, target, extra)
    return needs


def _download(wanted: list[str], target: Target, scratch: Path) -> dict[str, Wheel]:
    folder = Path(tempfile.mkdtemp(dir=scratch))
    options = "--no-deps", "--dest", str(folder), *target.pip_options()
    run_pip("download", *options, *wanted, purpose=f"fetch the wheels for Python {target.python}")
    return {wheel.name: wheel for wheel in map(read_wheel, folder.iterdir())}


def fetch_needs(
    root: Wheel, pins: list[Requirement], target: Target, scratch: Path, say: Callable[[str], None]
) -> list[Wheel]:
    """A pin fixes the version of a package, if that package is needed."""
    pinned = {str(canonicalize_name(pin.name)): pin.specifier for pin in _applying(pins, target)}
    chosen: dict[str, Wheel] = {}
    for _ in range(MOST_ROUNDS):
        needs = _needs(root, chosen, target)
        chosen = {
            name: wheel
            for name, wheel in chosen.items()
            if name in needs and needs[name].contains(wheel.version, prereleases=True)
        }
        if chosen.keys() == needs.keys():
            return list(chosen.values())
        needs = _needs(root, chosen, target)  # what a dropped wheel asked for no longer counts
        missing = sorted(needs.keys() - chosen.keys())
        say(f"Fetching {', '.join(missing)}")
        wanted = [f"{name}{needs[name] & pinned.get(name, '')}" for name in missing]
        chosen |= _download(wanted, target, scratch)
    raise Mistake(f"no versions of {', '.join(missing)} were found that suit the other packages")
