"""`records-pending/`: a run's rows wait in a JSON file until the database has taken them.

So a result outlives a database that is locked, and the end of the process.
"""

from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from torchfall.errors import Mistake
from torchfall.folders import set_aside, write_output
from torchfall.records.database import CharacterRow, RunRow, write_run
from torchfall.translatable import english


class PendingRun(Struct):
    """A run's rows, as a file in `records-pending/` holds them."""

    version: Literal[1]
    run: RunRow
    characters: list[CharacterRow]
    times: dict[str, float]


def _folder(records: Path) -> Path:
    return records.with_name("records-pending")


def add_pending(records: Path, rows: PendingRun) -> None:
    path = _folder(records) / f"{rows.run.id}-{rows.run.outcome}.json"
    write_output(path, msgspec.json.encode(rows, enc_hook=english))


def record_pending(records: Path) -> None:
    """Raises `Mistake`, and then the rest go on waiting."""
    for path in sorted(_folder(records).glob("*-*[a-z].json")):
        try:
            rows = msgspec.json.decode(path.read_bytes(), type=PendingRun)
            write_run(records, rows.run, rows.characters, rows.times)
            path.unlink()
        except FileNotFoundError:
            pass  # another process has recorded it
        except OSError as error:
            raise Mistake(f"{path}: {error.strerror}") from None
        except msgspec.MsgspecError as error:
            raise Mistake(f"{path}: {error}. {set_aside(path)}") from None
