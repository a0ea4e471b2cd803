"""A puzzle's stage and its set: read, played by the rules alone, and then on a server."""

import random

import msgspec

from fuzz.cases import Case, Target, clear
from fuzz.hosting import Hosted
from support.programs import ROOT
from torchfall import api
from torchfall.errors import Mistake
from torchfall.lua.mods import Mods
from torchfall.protocol import messages
from torchfall_puzzles import rules
from torchfall_puzzles.mode import Given
from torchfall_puzzles.sets import read_set
from torchfall_puzzles.stages import CHARACTERS

SAMPLE = ROOT / "tests" / "samples" / "levels-1" / "puzzles" / "marsh"
ACTIONS = "up", "left", "down", "right", "take", "set_off", "restart", "undo"
MOVES_ALONE, MOVES_TOGETHER = 60, 10


class Stages(Target):
    """A setting is the name of the one file that differs from the sample's."""

    is_a_series, words = False, [CHARACTERS * 8]

    def __init__(self, registry, folder):
        self._registry = registry
        self._files = {path.name: path.read_bytes() for path in sorted(SAMPLE.iterdir())}
        stages = sorted((ROOT / "plugins" / "torchfall_puzzles").rglob("*.txt"))
        self.seeds = [Case(name, [data]) for name, data in self._files.items()]
        self.seeds += [Case("ford.txt", [path.read_bytes()]) for path in stages[::3]]

    def form_of(self, case):
        return "toml" if case.setting == "set.toml" else "text"

    def use(self, case):
        files, chance = self._files | {case.setting: case.parts[0]}, random.Random(case.parts[0])
        try:
            read = read_set("puzzles/marsh", api.Files("m", files, files))
        except Mistake as mistake:
            return clear(mistake)
        level, moves = read.levels[0], "".join(chance.choices("wasd" * 4 + "ppff!", k=MOVES_ALONE))
        for each in (level.entry.solution, "\n".join(moves)):
            rules.report(rules.played(level.stage, each))
        options = msgspec.to_builtins(Given(level, read.theme, ""))
        with Mods(self._registry) as mods, Hosted(mods, options, mode="puzzles") as hosted:
            callers, world = [hosted.join("Ada"), hosted.join("Bob")], hosted.start()
            for name in chance.choices(ACTIONS, k=MOVES_TOGETHER):
                action = self._registry["actions"].number(f"puzzles:{name}")
                chance.choice(callers).send(messages.Act(action, 0, 0))
                hosted.tick()
            assert not world.faults.all, world.faults.all[0]
