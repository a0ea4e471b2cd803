"""`game.remember`: what it takes, and that neither a second server nor a bad disk loses it."""

import errno
import os
import subprocess
import sys

import pytest

from support.programs import wait_for
from torchfall.errors import Mistake
from torchfall.remembered import RememberedValues

WRITER = """
import pathlib, sys
from torchfall.remembered import RememberedValues
memory = RememberedValues(pathlib.Path(sys.argv[1]))
for number in range(15):
    memory.remember(f"m:{sys.argv[2]}{number}", number)
    memory.close()
"""


def test_it_takes_what_storage_takes_and_gives_it_back_in_a_later_process(modded, tmp_path):
    game = modded("""
        game.on("subject:keep", function()
          local shared, deep = { 1.5 }, {}
          local value = { [7] = "\\xff", [-1] = false, "first", a = shared, b = shared }
          value.again, value.deep = value, deep
          for _ = 1, 500 do deep.next = {} deep = deep.next end
          storage.value = value
          game.remember("value", storage.value)
          game:remember("plain", { name = "é", list = { 1, 2 }, empty = {} })
          storage.refused = not pcall(game.remember, "no", { game.players[1] })
            and not pcall(game.remember, "no", { print }) and not pcall(game.remember, "no", 0 / 0)
        end)
        game.on("subject:check", function()
          local value, plain, depth = game.recall("value"), game.recall("plain"), 0
          while value.deep.next do value.deep, depth = value.deep.next, depth + 1 end
          storage.same = value[7] == "\\xff" and value[-1] == false and value[1] == "first"
            and value.a == value.b and value.a[1] == 1.5 and value.again == value and depth == 500
            and plain.name == "é" and #plain.list == 2 and next(plain.empty) == nil
            and getmetatable(value) == nil
        end)
    """)
    for event in ("keep", "check"):
        game.world._memory = RememberedValues(tmp_path / "data")
        game.lua(f"game.emit('subject:{event}')")
        game.run()
        game.world._memory.close()
    assert game.faults == [] and game.storage()["refused"] and game.storage()["same"]


@pytest.mark.parametrize("value", [object(), [float("inf")], {(1, 2): 3}, "x" * 200_000])
def test_what_is_no_data_or_too_much_is_refused(value):
    with pytest.raises(Mistake):
        RememberedValues().remember("m:value", value)


def test_two_servers_see_each_others_values(tmp_path):
    first, second = RememberedValues(tmp_path), RememberedValues(tmp_path)
    assert second.recall("m:total") is None
    for memory, gain in ((first, 50), (second, 1)):
        memory.remember("m:total", (memory.recall("m:total") or 0) + gain)
        memory.close()
    assert first.recall("m:total") == 51


def test_processes_that_write_at_once_lose_nothing(tmp_path):
    writers = [subprocess.Popen([sys.executable, "-c", WRITER, tmp_path, name]) for name in "abc"]
    assert [each.wait() for each in writers] == [0, 0, 0]
    kept = [RememberedValues(tmp_path).recall(f"m:{name}{n}") for name in "abc" for n in range(15)]
    assert kept == [*range(15)] * 3


def test_a_write_that_fails_is_tried_again(tmp_path, monkeypatch):
    def refuse(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    (memory := RememberedValues(tmp_path)).remember("m:best", 3)
    with monkeypatch.context() as failing:
        failing.setattr(os, "fsync", refuse)
        memory.save_if_due()
    assert (memory.recall("m:best"), RememberedValues(tmp_path).recall("m:best")) == (3, None)
    wait_for(
        lambda: memory.save_if_due() or RememberedValues(tmp_path).recall("m:best") == 3,
        "a new try",
    )


def test_a_damaged_file_is_kept_aside_and_remembering_goes_on(tmp_path):
    (memory := RememberedValues(tmp_path)).remember("m:one", 1)
    memory.close()
    assert memory.recall("m:one") == 1
    (tmp_path / "remembered" / "by-m.json").write_text("{")
    memory.remember("m:two", 2)
    memory.close()
    assert [RememberedValues(tmp_path).recall(name) for name in ("m:one", "m:two")] == [1, 2]
    assert (tmp_path / "remembered" / "by-m.damaged-1.json").read_text() == "{"
