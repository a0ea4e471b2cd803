"""The worker's replies: recorded from real mods, and played to a server in the worker's place."""

from unittest import mock

from fuzz.cases import Case, Target, clear
from fuzz.hosting import Hosted
from support.mods import CULTIST, write
from support.programs import ROOT
from torchfall import api
from torchfall.lua.choices import Choice
from torchfall.lua.confinement.report import Confinement
from torchfall.lua.mod_folders import ModFolders
from torchfall.lua.mods import Mods
from torchfall.lua.requests import SUBJECTS
from torchfall.lua.worker_process import WorkerLost, WorkerProcess

EXAMPLES = "bounty", "ferret", "storm_rod", "warden"
ENDED = 1


class Playback:
    """A worker that ends when it has nothing more to say."""

    def __init__(self, replies):
        self._replies, self.alive, self.call = replies, True, None
        self.confinement = Confinement()

    def exchange(self, message, opening=b""):
        if (reply := next(self._replies, None)) is None:
            raise WorkerLost(self.close())
        return reply

    def close(self):
        self.alive = False
        return ENDED

    def greet(self):
        pass

    def discard(self, runtime):
        pass


class Replies(Target):
    """A setting is a mod."""

    words = ("failed", "stopped", *sorted(SUBJECTS))

    def __init__(self, registry, folder):
        self._registry = registry
        self._paths = {name: ROOT / "mods" / name for name in EXAMPLES}
        self._paths["cultist"] = write(folder, {"cultist": CULTIST}) / "cultist.lua"
        self.seeds = [Case(name, self._recorded(name)) for name in self._paths]

    def _recorded(self, name):
        class Recording(WorkerProcess):
            def exchange(self, *arguments):
                replies.append(super().exchange(*arguments))
                return replies[-1]

        replies = []
        assert not self._play(name, Recording)
        return replies

    def use(self, case):
        replies = iter(case.parts)
        return self._play(case.setting, lambda keep_alive: Playback(replies))

    def _play(self, name, make_link):
        shelf = ModFolders([], singles=[self._paths[name]])
        shelf.alone = {name: Choice(enabled=True)}
        with (
            mock.patch("torchfall.lua.worker_process.WorkerProcess", make_link),
            Mods(self._registry, shelf) as mods,
        ):
            if not mods.faults:
                with Hosted(mods, mode="sandbox") as hosted:
                    hosted.join()
                    if world := hosted.start():
                        self._meet(hosted, world, name)
                    mods.reports()
                    return "".join(map(clear, [*mods.faults, *(world.faults.all if world else ())]))
            return clear(mods.faults[0])

    @staticmethod
    def _meet(hosted, world, name):
        (player,) = world.players
        own = [each for each in world.registry["things"].values() if each.id.startswith(name)]
        for thing in own:
            if isinstance(thing, api.Gear):
                world.faults.call(player.give, thing.id)
            elif not isinstance(thing, api.HeroClass):
                world.faults.call(player.room.spawn, thing.id, player.x + 30, player.y)
        hosted.play(8)
        for enemy in player.room.entities(api.Layer.ENEMY):
            enemy.kill()
        hosted.play(3)
