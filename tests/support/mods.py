"""Real mods in a real worker, playing in the tests' bare room."""

import contextlib
import textwrap

from support.worlds import Playing, arena_content
from torchfall.lua.mod_folders import ModFolders
from torchfall.lua.mods import Mods

EXAMPLES = "arena", "bounty", "ferret", "labyrinth", "siege", "skirmish", "storm_rod", "warden"
CULTIST = """\
-- mods/cultist.lua: one file is a whole mod
game.enemy("cultist", {
  sprite = "base:cultist", health = 30, speed = 40,
  behaviour = function(self)
    while true do
      self:chase({ seconds = 2 })
      self:telegraph({ seconds = 0.4 })
      self:shoot("base:bolt", self:angle_to_player(), { count = 5, spread = 40 })
    end
  end,
})

game.on("enemy_died", function(event)
  storage.kills = (storage.kills or 0) + 1
end)
"""


def write(folder, files):
    """A name with no suffix is a one-file mod."""
    for name, content in files.items():
        path = folder / (name if "." in name else f"{name}.lua")
        path.parent.mkdir(parents=True, exist_ok=True)
        text = isinstance(content, str) and textwrap.dedent(content).removeprefix("\n")
        path.write_bytes(content if text is False else text.encode())
    return folder


class Modded(Playing, contextlib.AbstractContextManager):
    def __init__(self, folder, files, *, base=None, mode="test:calm", choices=None, **options):
        self.folder = write(folder, files)
        self.mods = Mods(base or arena_content(), ModFolders([folder], choices))
        super().__init__(self.mods.registry, mode, **options)
        self.player.row.safe_ticks = 0
        self.mods.update(self.world)

    def __exit__(self, *error):
        self.mods.close()

    def run(self, ticks=1, **controls):
        for _ in range(ticks):
            super().run(**controls)
            self.mods.update(self.world)

    def save(self, files):
        write(self.folder, files)
        self.mods.refresh()

    def lua(self, line):
        return self.mods.console.run(line, self.world, self.player)[-1]

    def storage(self, name="subject"):
        return self.world.storage(name)

    def report(self, name="subject"):
        return next(report for report in self.mods.reports() if report.name == name)

    @property
    def faults(self):
        return [str(fault) for fault in (*self.mods.faults, *self.world.faults.all)]
