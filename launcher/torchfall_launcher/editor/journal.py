"""Unsaved work, written down after every change so that it outlasts a crash."""

from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from torchfall.errors import Mistake
from torchfall.folders import data_folder, set_aside
from torchfall_launcher.editor.workspace import Workspace, digest
from torchfall_launcher.stored import write_json

_Within = Annotated[str, Meta(pattern=r"^(?![/\\]|\w:|(.*[/\\])?\.\.[/\\])")]


class _Unsaved(Struct):
    data: bytes | None
    based_on: str
    """The digest of the file as it was on disk."""


class _Journal(Struct):
    version: Literal[1]
    folder: str
    files: dict[_Within, _Unsaved]


def journal_path(folder: Path) -> Path:
    return data_folder() / "unsaved" / f"{folder.name}-{digest(bytes(folder))[:8]}.json"


def unsaved_folders() -> list[Path]:
    """Of the mods that have a journal. One that was never saved has nothing else."""
    found = []
    for path in sorted((data_folder() / "unsaved").glob("*.json")):
        try:
            found.append(Path(msgspec.json.decode(path.read_bytes(), type=_Journal).folder))
        except (OSError, msgspec.DecodeError):
            continue  # it is named when its mod is opened
    return found


def write_down(workspace: Workspace, folder: Path) -> None:
    files = {
        path: _Unsaved(
            data, "?" if path in workspace.contested else digest(workspace.saved.get(path))
        )
        for path, data in workspace.unsaved.items()
    }
    if files:
        write_json(journal_path(folder), _Journal(1, str(folder), files))
    else:
        journal_path(folder).unlink(missing_ok=True)


def recover(workspace: Workspace, folder: Path) -> bool:
    """As one step, which can be undone."""
    if not (path := journal_path(folder)).exists():
        return False
    try:
        files = msgspec.json.decode(path.read_bytes(), type=_Journal).files
    except (OSError, msgspec.DecodeError) as error:
        raise Mistake(f"{path} cannot be read: {error}. {set_aside(path)}") from None
    workspace.change({name: each.data for name, each in files.items()})
    for name in workspace.unsaved:
        if files[name].based_on != digest(workspace.saved.get(name)):
            workspace.contested.add(name)
    return bool(workspace.unsaved)
