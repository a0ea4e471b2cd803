"""Gathers the licence of all that a bundle holds into one folder, with a list."""

import importlib.metadata
import json
import re
import shutil
from pathlib import Path

from torchfall.folders import write_atomically
from torchfall_launcher.bundling import packages

CONDA_PLATFORM = "linux-64"
FROM_DEBIAN = {
    "squish": (
        "pool/main/libs/libsquish/libsquish0_1.15-3_amd64.deb",
        "fe9b2480ea99a35c058206a759421376740b7ba12031a03407e76dd5406e83e8",
    ),
    "opusfile": (
        "pool/main/o/opusfile/libopusfile0_0.12-4_amd64.deb",
        "bede4581fe9c2b97fa6419c3d7d32fb3b40cc63d03282b5b05f4bcea5f7390db",
    ),
    "nvidia-cg": (
        "pool/non-free/n/nvidia-cg-toolkit/libcg_3.1.0013-5+b1_amd64.deb",
        "a003f5235487930316a0822a30a87d529aa96f854b183500bc33557f0a7b1437",
    ),
}
"""Libraries inside Panda3D of whose licences conda-forge has no text."""
ENCLOSED = Path(__file__).with_name("enclosed")
_LICENCE = re.compile(r"licen[cs]e|copying|notice|authors|^ofl|^l?gpl", re.IGNORECASE)
_CODE = ".py", ".pyc", ".pyi"
SHORT = 60


def write_conda_licences(files: dict[str, bytes], folder: Path) -> None:
    for path, text in files.items():
        if "licenses/" in path:
            write_atomically(folder / path.rpartition("/")[2], text, private=False, durable=False)


def fetch_inside_panda3d(folder: Path) -> None:
    """Its wheel has builds of other libraries. Their texts come from packages of the same."""
    for name, digest in packages.pins()["licences"].items():
        info = packages.conda_files(CONDA_PLATFORM, name, digest, "info")
        write_conda_licences(info, folder / json.loads(info["info/index.json"])["name"])
    for name, package in FROM_DEBIAN.items():
        files = packages.debian_files(*package)
        (text,) = (data for path, data in files.items() if path.endswith("/copyright"))
        write_atomically(folder / name / "copyright", text, private=False, durable=False)


def _named_licence(package: importlib.metadata.Distribution) -> str:
    about = package.metadata
    classes = [
        c.rpartition(":: ")[2] for c in about.get_all("Classifier", []) if c.startswith("License")
    ]
    said = [*about.get_all("License-Expression", []), *classes, *about.get_all("License", [])]
    return next((each for each in said if 0 < len(each) < SHORT), "")


def gather(site: Path, folder: Path, of_python: list[tuple[str, str, str]]) -> None:
    """Before anything is pruned."""
    held = list(of_python)
    for package in importlib.metadata.distributions(path=[str(site)]):
        for file in package.files or ():
            is_a_licence = _LICENCE.search(file.name) or "licenses" in file.parts[1:2]
            if is_a_licence and file.suffix not in _CODE and (site / file).is_file():
                inner = [part for part in file.parts[1:] if part not in ("licenses", "_vendor")]
                (folder / package.name).mkdir(parents=True, exist_ok=True)
                shutil.copyfile(site / file, folder / package.name / "-".join(inner or file.parts))
        held.append((package.name, package.version, _named_licence(package)))
    lines = [
        f"{name} {version}: {licence or 'no licence is named'}"
        + ("" if (folder / name).is_dir() else " (its package has no text of it)")
        for name, version, licence in sorted(held, key=lambda each: each[0].lower())
    ]
    head = (ENCLOSED / "licences.txt").read_text("utf-8")
    (folder / "README.txt").write_text(head + "\n".join(lines) + "\n", "utf-8")
