"""`torchfall mod pack`: a zip of a mod, the same for the same files."""

import io
import zipfile
from pathlib import Path

from torchfall.errors import Mistake
from torchfall.folders import write_output
from torchfall.modding.scaffold import FOR_EDITORS
from torchfall.modding.subjects import Subjects
from torchfall.scripting.sources import ENTRY, MANIFEST, walk

PAPERS = "readme", "license", "licence", "copying", "credits", "changelog"


def pack_mod(subjects: Subjects, out: Path | None) -> Path:
    (source,) = subjects.sources
    with subjects.load() as mods:
        if mods.faults:
            raise Mistake(f"nothing was packed: {mods.faults[0]}")
    files = {ENTRY if name == source.entry else name: data for name, data in source.files.items()}
    if source.path.is_dir():
        papers = (
            p for p in walk(source.path) if p.name.lower().startswith(PAPERS) and not p.is_symlink()
        )
        files = {p.relative_to(source.path).as_posix(): p.read_bytes() for p in papers} | files
    if not source.manifest.name:  # so that its ids do not depend on what the zip is called
        written = source.find(MANIFEST) or MANIFEST
        rest = files.get(written, b"").decode("utf-8-sig")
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
