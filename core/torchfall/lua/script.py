"""One version of one mod, loaded in the worker: the calls to it, and their cost.

During a call Lua may make any number of requests, which `requests.py` answers. A mistake in one
becomes an error at the modder's line. Past a limit, the script is over, and `fault` says why.
"""

import logging
import time
from collections.abc import Sequence
from random import Random
from typing import Any

from torchfall import api
from torchfall.engine.faults import Fault
from torchfall.engine.state import World
from torchfall.errors import (
    Mistake,
    ModLimitExceeded,
    ModStopped,
    ScriptError,
    described,
    last_line_in,
)
from torchfall.lasting_data import unpacked
from torchfall.lua import limits, wire
from torchfall.lua.functions import LuaFunction, Made
from torchfall.lua.game_table import GameTable
from torchfall.lua.queued_calls import QueuedCalls
from torchfall.lua.references import Lasting, Write, dicts_in, size_of
from torchfall.lua.replies import ENDINGS, Garbled, read_reply
from torchfall.lua.requests import SUBJECTS, LuaRequests
from torchfall.lua.runner import LuaBehaviours
from torchfall.lua.script_state import ScriptState
from torchfall.lua.shared_state import SharedState
from torchfall.lua.sources import Source
from torchfall.lua.values import reader
from torchfall.lua.worker_process import Oversize, WorkerLost
from torchfall.rules.slots import HELD_DATA

log = logging.getLogger(__name__)

GRACE_SECONDS = 0.1  # so that a mod which is merely slow is stopped without ending the worker
LONGEST_REQUEST = 0.05  # more than this was a collection or a compilation, and not the mod's doing
TOO_SLOW = "it has used too much time; is a loop endless, or a pattern very slow?"
_REASONS = {limits.OUT_OF_TIME: TOO_SLOW, limits.OUT_OF_MEMORY: "it has used too much memory"}
_MADE_IN_JOBS = {"run": Made.AT_THE_START, "behave": Made.BY_WHAT_RESTARTS}


def _making_in(function: LuaFunction, argument: object) -> tuple[Made, bool]:
    if isinstance(argument, World) and function is argument.current_mode.setup:
        return Made.AT_THE_START, False
    if function.use and function.use.method == "after" and function.made is not Made.IN_THE_RUN:
        return Made.BY_WHAT_RESTARTS, function.is_provisional
    return Made.BY_WHAT_RESTARTS if isinstance(argument, api.Reloaded) else Made.IN_THE_RUN, False


class Script(ScriptState):
    """A mod's state, with the calls into its Lua runtime."""

    def __init__(self, shared: SharedState, source: Source, table: type[GameTable] = GameTable):
        super().__init__(shared, source)
        self.pack.setups.append(self.join)
        self.game = table(self)
        self._requests = LuaRequests(self, self.game)
        self._queued = QueuedCalls(self, self.game)
        self._written = 0
        self._making = Made.AT_THE_START, False
        """Of the functions that it hands over in this call: `made`, and `is_provisional`."""

    def load(self, storage: Lasting) -> None:
        self.storage = storage
        self.call("open", self.references.lasting(storage), Random(self.name))
        if self.source.entry:
            self.call("run", *self.source.script(self.source.entry), where=self.source.entry)
            self.call("survey")

    def accept(self) -> None:
        held, self._held_writes = self._held_writes or [], None
        self._write(held)
        self.budget.forget_loading()

    def bind(self, world: World) -> None:
        if self.runner is None:
            self.runner = LuaBehaviours(self, world)
            world.behaviours.runners.append(self.runner)
            world.storages[self.name] = self.storage
            world.faults.call(self.call, "seed", world.random(f"mod/{self.name}"))

    def join(self, world: api.Game) -> None:
        """Set, in a run, the handlers and timers that it asked for as it loaded."""
        assert isinstance(world, World)
        self.bind(world)
        self.game.run_deferred_calls(world)

    def close(self) -> None:
        self.closed = True
        self.worker.discard(self.number)
        if self.runner and self.runner in (runners := self.runner.world.behaviours.runners):
            runners.remove(self.runner)

    def stop(self, where: str, reason: str) -> None:
        self.fault = self.fault or Fault.of(ScriptError(self.name, where, reason))

    def replace_worker(self, where: str = "") -> None:
        """A worker that talks nonsense is replaced, since nothing more of it can be believed."""
        self.stop(where, "the process in which mods run has sent something unreadable for it")
        self.worker.close()

    def call_function(self, function: LuaFunction, arguments: Sequence[object]) -> Any:
        if arguments and isinstance(arguments[0], World):
            self.bind(arguments[0])
        elif arguments and isinstance(arguments[0], api.Layout):
            arguments = *arguments, arguments[0].random
        job, where = "flag" if function.result in (object, bool) else "value", function.origin[1]
        making = _making_in(function, arguments[0] if arguments else None)
        result = self.call(job, function.number, *arguments, where=where, making=making)[0]
        if making[0] is Made.AT_THE_START:
            self.call("survey")
        if job == "flag" or (result is None and function.result is str):
            return result
        return reader(function.result)(result, "what it returns", self.game)

    def call(
        self,
        job: str,
        *arguments: object,
        where: str = "",
        making: tuple[Made, bool] | None = None,
        even_if_retired: bool = False,
    ) -> tuple[Any, Any]:
        """Raises `ScriptError` for a fault that it outlives, and `ModStopped` once it is over."""
        if not (self.can_answer if even_if_retired else self.alive):
            raise ModStopped
        if self.worker.call:
            raise Mistake("a mod cannot be called during the call of a mod")
        self.worker.call = object()
        self._making = making or (_MADE_IN_JOBS.get(job, Made.IN_THE_RUN), False)
        try:
            if self.runner is None:
                self.budget.renew()
            ending, first, second = self._exchange(job, arguments, where)
        except WorkerLost as loss:
            if reason := _REASONS.get(loss.args[0]) or self.shared.note_loss(self.name):
                self.stop(where, reason)
            raise ModStopped from None
        except Oversize:
            self.stop(
                where, f"it gave the game more than {limits.MOST_MESSAGE_BYTES >> 20} MB at once"
            )
            raise ModStopped from None
        except Garbled:
            self.replace_worker(where)
            raise ModStopped from None
        except BaseException:
            self.worker.close()  # the conversation cannot be taken up again
            raise
        finally:
            self.worker.call = None
        if ending != "done":
            error = ScriptError(
                self.name, str(first.get("where") or where), str(first.get("message"))
            )
            if ending == "stopped":
                self.fault = Fault.of(error)
            elif not self.fault:
                raise error
        if self.fault:
            if self.runner:
                self.runner.world.faults.floods.setdefault(self.name, self.fault.message)
            raise ModStopped
        return first, second

    def _exchange(self, job: str, arguments: Sequence[object], where: str) -> tuple[str, Any, Any]:
        budget, now = self.budget, self.shared.ticks
        instructions = int(budget.instructions.left(now))
        opening = limits.CALL.pack(self.number, max(budget.seconds_left, 0) + GRACE_SECONDS)
        message = self._message(job, instructions, values=arguments)
        spent, mark = 0.0, time.thread_time()
        while True:
            theirs, writes, calls, returned, subject, details = read_reply(
                self.worker.exchange(message, opening), self._resolve
            )
            self._write(writes, where)
            if calls and not self.fault:
                try:
                    self._queued.carry_out(calls)
                except ModLimitExceeded as flood:
                    self.stop(str(calls[-1][2]), str(flood))
            self.references.release(returned)
            before, mark = mark, time.thread_time()
            spent += theirs + min(mark - before, LONGEST_REQUEST)
            if not (self.fault or spent <= budget.seconds_left):
                self.stop(where, TOO_SLOW)
            if subject in ENDINGS:
                break
            if subject not in SUBJECTS:
                raise Garbled
            message, opening = self._answer(subject, details), b""
        left, budget.kilobytes, first, second = details
        budget.spend(spent, max(0, instructions - left))
        return subject, first, second

    def _answer(self, subject: str, details: list[Any]) -> bytes:
        try:
            if self.references.functions_held > limits.MOST_FUNCTIONS:
                raise ModLimitExceeded(
                    self.name, f"it has over {limits.MOST_FUNCTIONS:,} handlers and timers"
                )
            if not self.fault:
                return self._message(wire.ANSWER, values=self._requests.answer(subject, details))
        except ModLimitExceeded as flood:
            self.stop("", str(flood))
        except Mistake as mistake:
            return self._message(wire.MISTAKE, values=[str(mistake)])
        except Exception as error:
            log.debug("A request of %s has failed", self.name, exc_info=True)
            if self.shared.base.debug and last_line_in(error, self.shared.base.packages):
                raise
            return self._message(wire.MISTAKE, values=[described(error)])
        assert self.fault
        return self._message(wire.STOP, values=[self.fault.message])

    def _message(self, *head: object, values: Sequence[object]) -> bytes:
        given = [self.references.for_lua(value) for value in values]
        updates = (self.runner.updates() if self.runner else {}) | self.references.updates()
        return wire.packed([updates, *head, len(given), given])

    def _resolve(self, kind: int, data: bytes) -> object:
        if kind == wire.GAME:
            return self.game
        if kind == wire.TABLES:
            return unpacked(data)[0]
        (key,) = wire.KEY.unpack_from(data)
        if kind == wire.FUNCTION:
            captures, _, where = data[wire.KEY.size :].decode(errors="replace").partition("\0")
            function = LuaFunction(self, key, where, captures)
            function.made, function.is_provisional = self._making
            return function
        return self.references.lookup(key)

    def _write(self, writes: list[Write], where: str = "") -> None:
        if self._held_writes is not None:
            self._held_writes += writes
        else:
            for table, key, value in writes:
                if value is None:
                    table.pop(key, None)
                else:
                    table[key] = value
        self._written += size_of(writes) if writes else 0
        if self._written > limits.MOST_LASTING_BYTES // 2:
            self._written = 0
            if self._lasting_bytes() > limits.MOST_LASTING_BYTES:
                self.stop(
                    where, f"it keeps over {limits.MOST_LASTING_BYTES >> 20} MB of lasting data"
                )

    def _lasting_bytes(self) -> int:
        world, key = self.runner.world if self.runner else None, self.game.data_key
        holders: list[Any] = [*world.population.by_id.values(), *world.rooms] if world else []
        held = (copy for each in holders for copy in each.data.get(HELD_DATA, {}).values())
        tables = [*(each.data for each in holders), *held]
        roots = [
            self.storage,
            *self.references.tables,
            *(data[key] for data in tables if key in data),
        ]
        return size_of(self._held_writes or ()) + sum(
            size_of(table.items()) for table in dicts_in(roots)
        )
