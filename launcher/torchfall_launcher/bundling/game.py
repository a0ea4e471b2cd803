"""Where the game's own wheel comes from: a checkout, or its installed files, packed again."""

import base64
import csv
import hashlib
import importlib.metadata
import io
import zipfile
from pathlib import Path

INSTALLERS_NOTES = {"INSTALLER", "RECORD", "REQUESTED", "direct_url.json"}


def checkout() -> Path | None:
    launcher = Path(__file__).parents[2]
    found = launcher.name == "launcher" and (launcher.parent / "pyproject.toml").exists()
    return launcher.parent if found else None


def tested_versions(root: Path) -> list[str]:
    return (root / "constraints.txt").read_text("utf-8").splitlines()


def repacked_wheel(installed: importlib.metadata.Distribution, scratch: Path) -> Path:
    """Leaves out what the installer added, which also holds paths of this computer."""
    stem = f"{installed.name}-{installed.version}"
    path, about = scratch / f"{stem}-py3-none-any.whl", f"{stem}.dist-info"
    record = io.StringIO()
    rows = csv.writer(record)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for file in installed.files or ():
            is_note = file.parts[0] == about and file.name in INSTALLERS_NOTES
            if is_note or file.parts[0] == ".." or file.suffix == ".pyc":
                continue
            data = file.read_binary()
            digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")
            # An entry with no date keeps equal games equal, so that players install them once.
            archive.writestr(zipfile.ZipInfo(str(file)), data, zipfile.ZIP_DEFLATED)
            rows.writerow((file, f"sha256={digest}", len(data)))
        rows.writerow((f"{about}/RECORD", "", ""))
        archive.writestr(zipfile.ZipInfo(f"{about}/RECORD"), record.getvalue())
    return path
