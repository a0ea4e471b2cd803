"""The data of one loaded version of a mod, which its `game` table and its requests work on."""

from torchfall.content.pack import Pack
from torchfall.engine.faults import Fault
from torchfall.lua.budget import Budget
from torchfall.lua.references import Lasting, LuaReferences, Write
from torchfall.lua.runner import LuaBehaviours
from torchfall.lua.shared_state import SharedState
from torchfall.lua.sources import Source


class ScriptState:
    """A mod's source, content, budget and storage. `Script` adds the calls into Lua."""

    def __init__(self, shared: SharedState, source: Source) -> None:
        self.shared, self.source, self.name = shared, source, source.name
        self.worker, self.number = shared.live_worker(), shared.next_number()
        data = source.data
        self.pack = Pack(self.name, self.name, sprites=data.sprites, sounds=data.sounds)
        self.pack.definitions, self.pack.changes = [*data.definitions], [*data.changes]
        self.pack.references, self.pack.files = [*data.references], data.files
        self.pack.field_line = source.field_line
        self.references, self.budget = LuaReferences(), Budget(lambda: shared.ticks)
        self.storage: Lasting = {}
        self.runner: LuaBehaviours | None = None
        """Set once it has joined a run."""
        self.fault: Fault | None = None
        self.closed = self.retired = False
        """One that is retired has been replaced, and only describes its functions."""
        self.set_again: set[object] = set()
        """The identities of those of its handlers and timers that supersede an older version's."""
        self._held_writes: list[Write] | None = []
        """Its writes while it loads, which count only if it is then taken into use."""

    @property
    def alive(self) -> bool:
        return not self.retired and self.can_answer

    @property
    def can_answer(self) -> bool:
        return not self.closed and self.fault is None and self.worker.alive

    @property
    def loading(self) -> bool:
        return self._held_writes is not None
