"""Fuzzes one target in this process, which libFuzzer ends.

A finding does not end it: the first case for each place that fails is kept, and the search goes on.
"""

import hashlib
import random
import re
import sys
import traceback
from collections import Counter

import atheris

OURS = "torchfall", "torchfall_levels", "torchfall_puzzles", "torchfall_sandbox", "pytiled_parser"
KERNELS = "torchfall.physics", "torchfall.net.packing", "torchfall.net.framing"
"""numba cannot compile what is instrumented."""
GROWTH = 64


def _place_of(error):
    last = traceback.extract_tb(error.__traceback__)[-1]
    is_said = isinstance(error, AssertionError) or last.name == "__call__"
    words = re.sub(r"'.*?'|[-\d.]+", "", str(error.args[:1]))[:80] if is_said else ""
    place = f"{type(error).__name__} {last.filename} {last.lineno} {words}"
    return hashlib.sha256(place.encode()).hexdigest()[:8]


def run(name, folder, flags):
    with atheris.instrument_imports(include=OURS, exclude=KERNELS):
        from fuzz.cases import Case
        from fuzz.mutation import Mutator
        from fuzz.targets import make_target

        target = make_target(name, folder)
    mutator = Mutator(target, lambda data: atheris.Mutate(data or b"\0", len(data) + GROWTH))
    tally, first = Counter(), target.seeds[0].to_bytes()

    def mutate(data, most, seed):
        changed = mutator(Case.from_bytes(data or first), random.Random(seed)).to_bytes()
        return changed if len(changed) <= most else data

    def execute(data):
        try:
            tally["refused" if target.use(Case.from_bytes(data or first)) else "taken"] += 1
        except Exception as error:
            tally["failed"] += 1
            if not (path := folder / "findings" / _place_of(error)).exists():
                path.write_bytes(data)
                path.with_suffix(".txt").write_text(ascii_traceback(error))
        (folder / "tally").write_text(", ".join(f"{n:,} {what}" for what, n in tally.items()))

    for number, seed in enumerate(target.seeds):
        (folder / "corpus" / f"seed-{number}").write_bytes(seed.to_bytes())
    atheris.Setup([sys.argv[0], str(folder / "corpus"), *flags], execute, custom_mutator=mutate)
    atheris.Fuzz()


def ascii_traceback(error):
    return "".join(traceback.format_exception(error)).encode("ascii", "backslashreplace").decode()
