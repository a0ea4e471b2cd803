"""Gathers the licence of all that a bundle holds into one folder, with a list."""

import importlib.metadata
import re
import shutil
from pathlib import Path

ENCLOSED = Path(__file__).with_name("enclosed")
_LICENCE = re.compile(r"licen[cs]e|copying|notice|authors|^ofl|^l?gpl", re.IGNORECASE)
_CODE = ".py", ".pyc", ".pyi"
SHORT = 60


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
