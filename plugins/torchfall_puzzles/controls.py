"""The keys and the HUD of a player who is on a board, wherever that lies."""

from collections.abc import Callable
from typing import Any, TypedDict

from torchfall.api import Action, Event, HudWidget, Player, tr
from torchfall_puzzles.rules import PICK_UP, RESTART, SET_OFF

UNDO = "undo"
STATUS = "puzzles:status"
"""In the data of each player who is on a board."""


class Status(TypedDict):
    gathered: int
    mushrooms: int
    moves: int
    held: str


class Asked(Event):
    """A player has pressed the key of a move, or of anything else that a board's keeper does."""

    player: Player
    what: str


def is_on_a_board(player: Player) -> bool:
    return STATUS in player.data


def asking(id: str, what: str, **more: Any) -> Action:
    def run(player: Player, x: float, y: float) -> None:
        player.game.emit(Asked(player, what))

    more.setdefault("when", is_on_a_board)
    return Action(id, run=run, **more)


def _widget(id: str, text: Callable[[Status], str], icon: str = "") -> HudWidget:
    return HudWidget(
        id, icon=icon, text=lambda who: text(who.data[STATUS]) if is_on_a_board(who) else ""
    )


ACTIONS = (
    asking("up", "w", name="Move", control="up", repeats=True, hint=True),
    asking("left", "a", control="left", repeats=True),
    asking("down", "s", control="down", repeats=True),
    asking("right", "d", control="right", repeats=True),
    asking("take", PICK_UP, keys=("e", "p"), pad="pad_face_a", hint=True),
    asking("set_off", SET_OFF, name="Set off", keys=("f",), pad="pad_rtrigger", hint=True),
    asking("undo", UNDO, keys=("z", "backspace"), pad="pad_face_b", repeats=True, hint=True),
    asking("restart", RESTART, keys=("r",), pad="pad_lshoulder", hint=True),
)
WIDGETS = (
    _widget("mushrooms", lambda now: f"{now['gathered']}/{now['mushrooms']}", "mushroom"),
    _widget("moves", lambda now: tr("Moves: {moves}", moves=now["moves"])),
    _widget("held", lambda now: tr(now["held"])),
)
