"""What is taken off, cancelled or cured during an event is not called for that event."""

import pytest

from support.worlds import Arena
from torchfall import api


@pytest.mark.parametrize("holder", ["game", "game.players[1]"])
def test_a_handler_that_another_takes_off_is_not_called(modded, holder):
    game = modded(f"""
        game.after(0, function()
          local holder = {holder}
          storage.heard = ""
          local function note(word) return function() storage.heard = storage.heard .. word end end
          local second, late = note("b"), note("d")
          local function first()
            note("a")()
            holder:off("subject:knock", first)
            holder:off("subject:knock", second)
            holder:on("subject:knock", late)
          end
          for _, handler in ipairs({{ first, second, note("c") }}) do holder:on("subject:knock", handler) end
          for _ = 1, 2 do game.emit("subject:knock", {{ who = game.players[1] }}) end
        end)
    """)
    game.run(2)
    assert (game.storage(), game.faults) == ({"heard": "accd"}, [])


def test_a_timer_that_is_cancelled_on_its_own_tick_does_not_come(modded):
    game = modded("""
        local once, again
        game.after(0.1, function() once:cancel() again:cancel() storage.first = true end)
        once = game.after(0.1, function() storage.once = true end)
        again = game.every(0.1, function() storage.again = true end)
    """)
    game.run(20)
    assert (game.storage(), game.faults) == ({"first": True}, [])


def test_a_status_effect_that_an_earlier_handler_cures_hears_no_more():
    heard = []
    salve = api.Item(
        "salve", sprite="base:potion", on={api.Damaged: lambda carrier, _: carrier.cure("test:hex")}
    )
    arena = Arena(salve, api.StatusEffect("hex", on={api.Damaged: lambda *_: heard.append(True)}))
    arena.player.apply("test:hex")
    for _ in range(2):
        arena.player.damage(1)
        arena.run(60)
        arena.player.give("test:salve")
    assert heard == [True] and not arena.player.has("test:hex")
