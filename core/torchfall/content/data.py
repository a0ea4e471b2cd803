"""Reads a mod's or a plugin's data files into its pack, each by the format of its folder."""

import re
from collections.abc import Iterable, Mapping

from torchfall import api
from torchfall.content.pack import Pack, Reference, core_pack
from torchfall.content.toml_definitions import definitions_format
from torchfall.content.validation import add_definition
from torchfall.errors import Mistake
from torchfall.text import folded

MOST_DEFINITIONS = 1000


def formats_of(packs: Iterable[Pack]) -> list[api.FileFormat]:
    packs = list(packs)
    parts = {name: part for pack in (core_pack(), *packs) for name, part in pack.components.items()}
    return [definitions_format(parts), *(each for pack in packs for each in pack.formats)]


def belongs_to(path: str, format: api.FileFormat) -> bool:
    tidy = folded(path)
    return tidy.startswith(f"{format.folder}/") and tidy.endswith(format.suffixes)


def files_of(format: api.FileFormat, namespace: str, files: Mapping[str, bytes]) -> api.Files:
    return api.Files(namespace, (path for path in sorted(files) if belongs_to(path, format)), files)


def _placed(reference: Reference, path: str, text: bytes) -> Reference:
    """At the first line that has the id in quotes, if possible as its field's value."""
    owner, *_, field = reference.where.split(".")  # the line says the rest
    names = reference.id, reference.id.partition(":")[2]
    quoted = [f"{quote}{name}{quote}".encode() for name in names for quote in "\"'"]
    before = rf"\b(?i:{field}|type|class|value)\"?\s*[=:]\s*".encode()
    assigned = b"|".join(before + re.escape(each) for each in quoted)
    present = [each for each in quoted if each in text]
    lines = [
        (n, line)
        for n, line in enumerate(text.splitlines() if present else (), 1)
        if any(q in line for q in present)
    ]
    if not lines:
        return reference._replace(line=path)

    def rank(found: tuple[int, bytes]) -> tuple[bool, bool]:
        return found[1].lstrip().startswith(b"#"), not re.search(assigned, found[1])

    line = (min(lines, key=rank) if len(lines) > 1 else lines[0])[0]
    return reference._replace(line=f"{path}:{line}", where=f"{owner}.{field}")


def _add(pack: Pack, path: str, text: bytes, entry: api.Content | api.Change) -> None:
    if len(pack.definitions) + len(pack.changes) >= MOST_DEFINITIONS:
        raise Mistake(f"files may define and change at most {MOST_DEFINITIONS:,} things")
    if isinstance(entry, api.Change):
        pack.changes.append((entry, path))
    elif entry.id.rpartition(":")[0] not in ("", pack.namespace):
        raise Mistake(f"ids here begin with '{pack.namespace}:'; `change` alters another's")
    else:
        first = len(pack.references)
        add_definition(pack, entry, path)
        found = [each._replace(keys=()) for each in pack.references[first:]]
        placed = {each: _placed(each, path, text) for each in set(found)}
        pack.references[first:] = [placed[each] for each in found]


def read_data(pack: Pack, files: Mapping[str, bytes], formats: Iterable[api.FileFormat]) -> None:
    pack.files = files
    for format in formats:
        texts = files_of(format, pack.namespace, files)
        for path, entry in format.read(texts) if texts else ():
            try:
                _add(pack, path, files.get(path, b""), entry)
            except Mistake as mistake:
                raise Mistake(f"{path}: {mistake}") from None
        pack.warnings += texts.warnings
        pack.add_assets(texts.made)
