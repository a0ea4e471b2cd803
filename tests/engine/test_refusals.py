"""An item that cannot be used says why."""

import pytest

from support.claims import lost
from support.worlds import Arena
from torchfall.protocol.controls import Button


@pytest.mark.parametrize("item", ["potion", "hourglass"])
def test_healing_at_full_health_says_once_why_it_is_kept(item):
    game = Arena(heroes=("base:ranger",))
    game.player.give(f"base:{item}")
    game.player.notices.clear()
    for _ in range(3):
        game.run(buttons=Button.FIRST_ITEM)
        game.run(5)
    assert [text for _, text, _ in game.player.notices] == [
        f"Your health is full. The {item} will keep."
    ]
    game.player.damage(20)
    game.run(2)
    game.run(buttons=Button.FIRST_ITEM)
    assert not lost(game.player)
