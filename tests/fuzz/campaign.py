"""Fuzzes one target in this process, which libFuzzer ends.

A finding does not end it: the first case for each place that fails is kept, and the search goes on.
"""

import hashlib
import random
import re
import sys
import traceback
from collections import Counter
from pathlib import Path

import atheris

import torchfall

OURS = "torchfall", "torchfall_levels", "torchfall_puzzles", "torchfall_sandbox"
CORE = Path(torchfall.__file__).parent
NO_READERS = "api", "render", "sim"
GROWTH = 64
FRESH_SHARE = 0.85  # a refused case seldom has children that get further, so a seed takes its turn


def _modules_left_alone():
    """numba cannot compile what is instrumented, and what reads nothing would only be slowed."""
    paths = [path for path in CORE.rglob("*.py") if b"@kernel" in path.read_bytes()]
    paths += (path for package in NO_READERS for path in (CORE / package).glob("*.py"))
    return [".".join(path.relative_to(CORE.parent).with_suffix("").parts) for path in paths]


def _place_of(error):
    last = traceback.extract_tb(error.__traceback__)[-1]
    is_said = isinstance(error, AssertionError) or last.name == "__call__"
    words = re.sub(r"'.*?'|[-\d.]+", "", str(next(iter(error.args), "")))[:80] if is_said else ""
    place = f"{type(error).__name__} {last.filename} {last.lineno} {words}"
    return hashlib.sha256(place.encode()).hexdigest()[:8]


def run(name, folder, flags):
    with atheris.instrument_imports(include=OURS, exclude=_modules_left_alone()):
        from fuzz.cases import Case
        from fuzz.mutation import Mutator
        from fuzz.targets import make_target

        target = make_target(name, folder)
    mutator = Mutator(target, lambda data: atheris.Mutate(data or b"\0", len(data) + GROWTH))
    tally, taken, first = Counter(), set(), target.seeds[0].to_bytes()

    def mutate(data, most, seed):
        case, chance = Case.from_bytes(data or first), random.Random(seed)
        if hash(data) not in taken and chance.random() < FRESH_SHARE:
            case = chance.choice(target.seeds)
        changed = mutator(case, chance).to_bytes()
        return changed if len(changed) <= most else data

    def execute(data):
        try:
            refusal = target.use(Case.from_bytes(data or first))
            tally["refused" if refusal else "taken"] += 1
            taken.update(() if refusal else [hash(data)])
        except Exception as error:
            tally["failed"] += 1
            if not (path := folder / "findings" / _place_of(error)).exists():
                path.write_bytes(data)
                path.with_suffix(".txt").write_text(
                    "".join(traceback.format_exception(error)), errors="backslashreplace"
                )
        (folder / "tally").write_text(", ".join(f"{n:,} {what}" for what, n in tally.items()))

    for number, seed in enumerate(target.seeds):
        (folder / "corpus" / f"seed-{number}").write_bytes(seed.to_bytes())
    atheris.Setup([sys.argv[0], str(folder / "corpus"), *flags], execute, custom_mutator=mutate)
    atheris.Fuzz()
