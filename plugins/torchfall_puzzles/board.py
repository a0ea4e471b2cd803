"""One stage being played together in a room: who is on it, their moves in order, and undo."""

from collections import deque
from typing import cast

import msgspec

from torchfall.api import TILE, Layer, Player, Room, tr, trn
from torchfall_puzzles import rules
from torchfall_puzzles.controls import STATUS, UNDO, Status
from torchfall_puzzles.looks import PIECES
from torchfall_puzzles.scenery import SCENERY, Scenery
from torchfall_puzzles.sets import Theme
from torchfall_puzzles.stages import MUSHROOM, Stage

MOST_UNDONE = 1000
KEPT = "puzzles:board"
"""In its room's data, for a save."""


class Board:
    """It lies in the middle of its room."""

    def __init__(
        self, room: Room, stage: Stage, theme: Theme, state: rules.State | None = None
    ) -> None:
        self.room, self.state = room, (state or rules.opening(stage))._replace(walkers=())
        self.players: dict[int, Player] = {}
        self.moves = ""
        """All that count, since the board was laid."""
        self._past: deque[tuple[rules.State, int]] = deque(maxlen=MOST_UNDONE)
        left, bottom = (
            (room.width // TILE - stage.width) // 2,
            (room.height // TILE - stage.height) // 2,
        )
        self._scenery = Scenery(room, (left, bottom + stage.height - 1), theme, self.state)
        room.data[KEPT] = {"stage": msgspec.to_builtins(stage), "theme": theme}
        self._keep()

    @classmethod
    def resumed(cls, room: Room) -> "Board | None":
        """The one that a room had when it was saved. Its moves can no longer be undone."""
        if not (kept := room.data.get(KEPT)):
            return None
        for prop in room.entities(Layer.PROP):
            if prop.data.get(SCENERY):
                prop.remove()
        state = msgspec.convert([kept["stage"], *kept["state"]], rules.State)
        board = cls(room, state.stage, kept["theme"], state)
        for walker in state.walkers:
            if (player := room.game.entity(walker.id)) and STATUS in player.data:
                board.players[walker.id] = cast(Player, player)
        board.moves = kept["moves"]
        board._show(state)
        return board

    def join(self, player: Player) -> None:
        self.players[player.id], player.actions_only = player, True
        self._show(self.state)

    def leave(self, player: Player) -> None:
        if self.players.pop(player.id, None):
            del player.data[STATUS]
            self._show(self.state)
            if player.alive:
                player.animate("")

    def start_again(self, player: Player) -> None:
        """For this one alone, who loses what it holds."""
        self._show(rules.departed(self.state, player.id))

    def play(self, player: Player, move: str) -> None:
        if player.id not in self.players:
            return
        if move == UNDO:
            self._undo(player)
            return
        if move == rules.RESTART:
            state, happenings = rules.opening(self.state.stage, *self.players), None
        else:
            state, happenings = rules.moved(self.state, player.id, move)
        if state == self.state:
            player.effect(sound="puzzles:bump")
            return
        self._past.append((self.state, len(self.moves)))
        self.moves += move
        self._show(state, happenings)
        if not happenings:
            player.effect(sound="puzzles:undo")
        elif state.clear:
            player.effect(sound="puzzles:solved")
        if gathered := sum(each.what == "collect" for each in happenings or ()):
            player.add_to_counter("puzzles:mushrooms_collected", gathered)

    def _undo(self, player: Player) -> None:
        player.effect(sound="puzzles:undo" if self._past else "puzzles:bump")
        if self._past:
            state, length = self._past.pop()
            self.moves = self.moves[:length]
            self._show(state)

    def _keep(self) -> None:
        self.room.data[KEPT] |= {"state": self.state[1:], "moves": self.moves}

    def _show(self, state: rules.State, happenings: list[rules.Happening] | None = None) -> None:
        """A state from before may have other walkers than there are players now."""
        present = [walker.id for walker in state.walkers]
        for id in (id for id in present if id not in self.players):
            state = rules.departed(state, id)
        for id in (id for id in self.players if id not in present):
            state = rules.joined(state, id)
        self.state = state
        self._keep()
        self._scenery.show(state, self.players, happenings or ())
        total, left = "".join(state.stage.rows).count(MUSHROOM), state.pieces.count(MUSHROOM)
        moves = len(self.moves.rpartition(rules.RESTART)[2])
        for walker in state.walkers:
            count, name = len(walker.held), PIECES.get(walker.held[:1], "")
            held = trn("{n} bomb", "{n} bombs", count) if count > 1 else tr(name.title())
            status = Status(gathered=total - left, mushrooms=total, moves=moves, held=held)
            self.players[walker.id].data[STATUS] = status
