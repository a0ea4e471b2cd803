"""`torchfall mod pack`: a zip of a mod, the same for the same files."""

import io
import tomllib
import zipfile
from pathlib import Path

from torchfall.content.assets import NOTICES
from torchfall.errors import Mistake
from torchfall.folders import write_output
from torchfall.lua.sources import ENTRY, MANIFEST, walk
from torchfall.toml_editing import edit_toml
from torchfall.tools.scaffold import FOR_EDITORS
from torchfall.tools.selected_mods import SelectedMods


def _is_stray_toml(name: str) -> bool:
    """Nothing reads one beside `mod.toml`, and it may be a server's, with the passcode."""
    return "/" not in name and name.lower().endswith(".toml") and name.lower() != MANIFEST


def pack_mod(selected: SelectedMods, out: Path | None) -> Path:
    (source,) = selected.sources
    with selected.load() as mods:
        if mods.faults:
            raise Mistake(f"nothing was packed: {mods.faults[0]}")
    files = {ENTRY if name == source.entry else name: data for name, data in source.files.items()}
    if not any(".toml" in each.attachments for each in mods.folders.formats):
        files = {name: data for name, data in files.items() if not _is_stray_toml(name)}
    if source.path.is_dir():
        named = (path for path in walk(source.path) if path.name.lower().startswith(NOTICES))
        notices = (path for path in named if not path.is_symlink())
        files = {p.relative_to(source.path).as_posix(): p.read_bytes() for p in notices} | files
    if not source.manifest.name:  # so that its ids do not depend on what the zip is called
        written = source.find(MANIFEST) or MANIFEST
        rest = files.get(written, b"").decode("utf-8-sig")
        for key in (key for key in tomllib.loads(rest) if key.lower() == "name"):
            rest = edit_toml(rest, [key], None)
        files[written] = f'name = "{source.name}"\n{rest}'.encode()
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name in sorted(files.keys() - FOR_EDITORS):
            entry = zipfile.ZipInfo(f"{source.name}/{name}")
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, files[name], zipfile.ZIP_DEFLATED)
    version = source.manifest.version
    out = out or Path(source.name + f"-{version}" * (version != "0") + ".zip")
    if out.resolve() == source.path.resolve():
        raise Mistake(f"{out} is the mod itself; name another file with --out")
    write_output(out, packed.getvalue())
    return out
