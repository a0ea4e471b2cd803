"""Runs the benchmarks, one after another, and exits with 1 if any has missed a target.

    python3 run.py benchmarks [NAME...]

With no name, all run but the long ones.
"""

import subprocess
import sys
from pathlib import Path

USUAL = (
    "crowded_room", "lua_enemies", "many_sprites", "ordinary_fight", "full_server", "hitches",
    "start", "editor", "scaling", "live_mods", "traffic", "kills", "relics", "total_conversion",
    "split_screen", "replays", "first_join",
)  # fmt: skip
LONG = "balance", "long_play", "churn", "lag"


def main(names):
    if not set(names) <= {*USUAL, *LONG}:
        sys.exit(f"Choose from {', '.join((*USUAL, *LONG))}.")
    failed = []
    for name in names or USUAL:
        print(f"\n== {name}", flush=True)
        if subprocess.call([sys.executable, Path(__file__).with_name(f"{name}.py")]):
            failed.append(name)
    print(f"\nMissed or failed: {', '.join(failed)}" if failed else "\nEvery target is met.")
    sys.exit(bool(failed))


if __name__ == "__main__":
    main(sys.argv[1:])
