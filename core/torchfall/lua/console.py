"""The admins' Lua console: a mod with no files, under the same limits as any other."""

from pathlib import Path

from torchfall import api
from torchfall.engine.dormancy import wake
from torchfall.engine.reloading import withdraw
from torchfall.engine.state import World
from torchfall.errors import Mistake, ModStopped, ScriptError, unknown
from torchfall.lua.loader import CONSOLE, ModLoader
from torchfall.lua.script import Script
from torchfall.lua.shared_state import SharedState
from torchfall.lua.sources import Source


class Console:
    """Runs admins' lines of Lua, in a script of its own or in a mod's."""

    def __init__(self, shared: SharedState, loader: ModLoader) -> None:
        self._shared, self._loader = shared, loader
        self.scripts: list[Script] = []
        """Its own, from its first use until the run ends."""

    def update(self, world: World | None) -> None:
        if self.scripts and not self.scripts[0].alive:
            if world and self.scripts[0].fault:
                withdraw(world, CONSOLE, 0)
                names = [CONSOLE, *(each.name for each in self._loader.running)]
                wake(world, names, world.faults.call)
            own = self.scripts[0]
            self.close()
            if world:  # what is gone of the mods' stays, for their reload to name
                world.bus.renew(lambda each: None if getattr(each, "script", 0) is own else each)

    def close(self) -> None:
        if self.scripts:
            self.scripts.pop().close()

    def _own(self, world: World) -> Script:
        self.update(world)
        if not self.scripts:
            self.scripts.append(script := Script(self._shared, Source(CONSOLE, Path())))
            script.load(world.storage(CONSOLE))
            script.accept()
            script.join(world)
        return self.scripts[0]

    def run(self, line: str, world: World, player: api.Player | None) -> list[str]:
        """What the line prints, and its value. After `@name`, it runs inside that mod."""
        script = None
        if line.startswith("@"):
            name, _, line = line[1:].partition(" ")
            running = {each.name: each for each in self._loader.running}
            if (script := running.get(name.lower())) is None:
                raise unknown("running mod", name, running)
        self._shared.printed.clear()
        try:
            script = script or self._own(world)
            value = script.call("console", line, player)[0]
        except ScriptError as error:
            raise Mistake(error.message) from None
        except ModStopped:
            fault = script.fault if script else None
            raise Mistake(
                f"Stopped: {fault.message if fault else 'the worker has ended'}"
            ) from None
        return [*self._shared.printed, value] if value else [*self._shared.printed] or ["Done."]
