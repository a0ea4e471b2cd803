"""The puzzle mode: one level after another, with a level select and lasting marks."""

from pathlib import Path
from random import Random
from typing import NamedTuple

import msgspec

from torchfall import api
from torchfall.api import TILE, VIEW_HEIGHT, VIEW_WIDTH, Game, Player, joined, tr, trn
from torchfall_puzzles import rules
from torchfall_puzzles.board import KEPT, Board
from torchfall_puzzles.cases import write_case
from torchfall_puzzles.controls import Asked, asking
from torchfall_puzzles.looks import THEMES
from torchfall_puzzles.sets import Entry, Level, PuzzleSet, Theme

MODE, ROOM = "puzzles:puzzles", "puzzle_board"
NEXT_SECONDS, EMBERS_FOR_A_FIRST = 2.2, 3
ZOOMS = 1.5, 1.25, 1.0
HUD_COLUMNS, HUD_ROWS = 2, 4  # of tiles around a board, that are kept in view
MOST_SETS = 127
FINISH, BACK = tr("Finish"), tr("All sets")
AMBIENT = {"glade": "#c4d0d8", "frost": "#b4c4e8", "hollow": "#b0b4d8", "vault": "#b8bcd8"}
FATES = {"drowned": tr("Drowned!"), "stung": tr("Stung!")}


class Given(msgspec.Struct):
    """The one stage of `torchfall puzzle -f`."""

    level: Level
    theme: Theme
    record: str


class _Place(NamedTuple):
    set: PuzzleSet
    level: Level

    @property
    def mark(self) -> str:
        """Under which the fewest moves that have cleared it are remembered."""
        return f"puzzles:{self.set.id}/{self.level.key}"


def _room(random: Random, number: int) -> list[api.RoomPlan]:
    return [api.RoomPlan(0, 0, ROOM, 0)]


def _side(cells: int, view: float) -> int:
    """The board is exactly in the middle. A room that fits the view keeps the camera still."""
    fitting = int(view // TILE)
    side = fitting - (fitting - cells) % 2 if cells + 2 <= fitting else cells + 2 * HUD_ROWS
    return side if side >= api.MIN_ROOM_SIZE else side + 2


def _in_moves(moves: int, *, is_record: bool) -> str:
    if is_record:
        return trn("In {n} move, fewer than ever", "In {n} moves, fewer than ever", moves)
    return trn("In {n} move", "In {n} moves", moves)


def _numbered(labels: list[str]) -> list[str]:
    return [
        tr("{number}. {label}", number=number, label=label)
        for number, label in enumerate(labels, 1)
    ]


class _Host:
    def __init__(self, game: Game) -> None:
        self._game, self._kept = game, game.storage("puzzles")
        self._given = msgspec.convert(game.options, Given) if game.options else None
        self._onward: api.Timer | None = None
        self._board: Board
        if given := self._given:
            alone = PuzzleSet("", theme=given.theme, order=0, dungeon=False, levels=(given.level,))
            self._open(_Place(alone, given.level))
        else:
            places = self._places()
            self._open(next((each for each in places if not self._is_done(each)), places[0]))
            game.on(api.RunStarted, lambda event: self._offer_sets(game.players[0]))
            game.on(api.Resumed, lambda event: self._resume())
            game.on(api.Reloaded, lambda event: self._follow_files())
        game.on(api.PlayerJoined, lambda event: self._seat(event.player))
        game.on(api.PlayerReturned, lambda event: self._seat(event.player))
        game.on(api.PlayerLeft, lambda event: self._board.leave(event.player))
        game.on(Asked, self._answer)

    def _sets(self) -> list[PuzzleSet]:
        sets = (each for each in self._game.content(PuzzleSet) if not each.dungeon)
        return sorted(sets, key=lambda each: (each.order, each.id))[:MOST_SETS]

    def _places(self) -> list[_Place]:
        return [_Place(each, level) for each in self._sets() for level in each.levels]

    def _is_done(self, place: _Place) -> bool:
        return self._game.recall(place.mark) is not None

    def _open(self, place: _Place) -> None:
        game, stage, theme = self._game, place.level.stage, place.set.theme
        if self._onward:
            self._onward.cancel()
        for player in game.players:
            self._board.leave(player)
        wide, high = (stage.width + HUD_COLUMNS) * TILE, (stage.height + HUD_ROWS) * TILE
        zoom = next((z for z in ZOOMS if wide * z <= VIEW_WIDTH and high * z <= VIEW_HEIGHT), 1)
        size = _side(stage.width, VIEW_WIDTH / zoom), _side(stage.height, VIEW_HEIGHT / zoom)
        game.open_floor(1, [api.RoomPlan(0, 0, ROOM, 0, size=size)], f"puzzles:{theme}")
        (room,) = game.rooms
        room.zoom, room.darkness = zoom, bool(stage.darkness)
        self._place, self._board, self._onward = place, Board(room, stage, theme), None
        self._kept |= {"title": place.level.title, "mark": place.mark, "began": game.time}
        for player in game.players:
            self._seat(player)
        self._take_stock()

    def _resume(self) -> None:
        """A level whose file is gone goes on as it was saved. One that was edited starts anew."""
        board, kept = Board.resumed(self._game.rooms[0]), self._kept
        assert board
        if not (place := next((p for p in self._places() if p.mark == kept["mark"]), None)):
            id, _, key = kept["mark"].removeprefix("puzzles:").partition("/")
            level = Level(Entry(file=key, title=kept["title"]), board.state.stage)
            theme = board.room.data[KEPT]["theme"]
            place = _Place(PuzzleSet(id, theme=theme, order=0, dungeon=False, levels=()), level)
        self._place, self._board = place, board
        if board.state.stage != place.level.stage:
            self._open(place)
        elif board.state.clear:
            self._onward = self._game.after(NEXT_SECONDS, self._go_on)

    def _seat(self, player: Player) -> None:
        player.revive(player.max_health)
        player.light_radius, player.invulnerable = 0, True
        if player in self._game.players:
            self._board.join(player)

    def _answer(self, event: Asked) -> None:
        if event.what == "levels":
            self._offer_sets(event.player)
        elif not self._onward:
            self._board.play(event.player, event.what)
            self._take_stock()

    def _take_stock(self) -> None:
        game, board, state = self._game, self._board, self._board.state
        fate = next((FATES[walker.fate] for walker in state.walkers if walker.fate), "")
        text = (
            tr("Clear!")
            if state.clear
            else fate and joined(" ", (fate, tr("Undo the move, or restart.")))
        )
        game.objective = api.Objective(text or self._place.level.entry.description)
        if self._given and self._given.record and state.walkers:
            write_case(Path(self._given.record), state.stage, board.moves, rules.report(state))
        if state.clear and not self._given:
            moves = len(board.moves.rpartition(rules.RESTART)[2])
            best = game.recall(self._place.mark)
            record = isinstance(best, int) and moves < best
            if record or not isinstance(best, int):
                game.remember(self._place.mark, moves)
            for player in game.players if best is None else ():
                player.embers += EMBERS_FOR_A_FIRST
            name = joined(": ", (self._place.set.name, self._place.level.title))
            game.record_time(name, game.time - self._kept["began"])
            game.floors_cleared += 1
            game.objective = api.Objective()
            game.announce(tr("Clear!"), _in_moves(moves, is_record=record))
            self._onward = game.after(NEXT_SECONDS, self._go_on)

    def _go_on(self) -> None:
        marks = [each.mark for each in self._places()]
        onward = marks.index(self._place.mark) + 1 if self._place.mark in marks else 0
        places = self._places()
        rest = places[onward:] or [each for each in places if not self._is_done(each)]
        if rest:
            self._open(rest[0])
        else:
            self._kept["finished"] = True

    def _follow_files(self) -> None:
        now = next((each for each in self._places() if each.mark == self._place.mark), None)
        if now and (now.level.stage, now.set.theme) != (
            self._place.level.stage,
            self._place.set.theme,
        ):
            self._open(now)
        elif now:
            self._place, self._kept["title"] = now, now.level.title

    def _offer_sets(self, player: Player) -> None:
        sets = self._sets()
        done = [sum(self._is_done(_Place(s, level)) for level in s.levels) for s in sets]
        pairs = list(zip(sets, done, strict=True))
        labels = _numbered([each.name + f" ({count}/{len(each.levels)})" for each, count in pairs])

        def chosen(label: str) -> None:
            if label == FINISH:
                self._kept["finished"] = True
            else:
                self._offer_levels(player, sets[labels.index(label)])

        player.show_menu(
            tr("Puzzles"), [*labels, FINISH], chosen,
            icons=[_icon(count == len(each.levels)) for each, count in pairs],
            notes=[*(each.description for each in sets), tr("End the run. The marks are kept.")],
        )  # fmt: skip

    def _note(self, place: _Place) -> str:
        entry, best = place.level.entry, self._game.recall(place.mark)
        facts = [tr("Difficulty {difficulty} of 5.", difficulty=entry.difficulty)] * bool(
            entry.difficulty
        )
        facts += [tr("Dark.")] * bool(entry.darkness)
        if isinstance(best, int):
            facts.append(trn("Best: {n} move.", "Best: {n} moves.", best))
        return joined(" ", filter(None, (entry.description, *facts)))

    def _offer_levels(self, player: Player, chosen_set: PuzzleSet) -> None:
        places = [_Place(chosen_set, level) for level in chosen_set.levels]
        labels = _numbered([place.level.title for place in places])

        def chosen(label: str) -> None:
            if label == BACK:
                self._offer_sets(player)
            else:
                self._open(places[labels.index(label)])

        player.show_menu(
            chosen_set.name, [*labels, BACK], chosen,
            icons=[_icon(self._is_done(place)) for place in places],
            notes=list(map(self._note, places)),
        )  # fmt: skip


def _icon(done: bool) -> str:
    return "puzzles:done" if done else "puzzles:todo"


def _has_finished(game: Game) -> bool:
    return bool(game.storage("puzzles").get("finished"))


PUZZLES = api.Mode(
    "puzzles", description="Push rocks, fell trees and gather mushrooms, alone or together.",
    setup=_Host, floors_called="Puzzles",
    won=lambda game: _has_finished(game) and game.floors_cleared > 0, lost=_has_finished,
)  # fmt: skip
FLOOR_PLANS = tuple(
    api.FloorPlan(
        theme, mode="puzzles", plan=_room, ground=f"{theme}_border", wall=f"{theme}_border",
        ambient=AMBIENT[theme], music="music_puzzles",
    )
    for theme in THEMES
)  # fmt: skip
CHOOSE = asking(
    "levels", "levels", keys=("l",), pad="pad_face_y", hint=True, mode="puzzles",
    when=lambda player: not player.game.options,
)  # fmt: skip
TITLE = api.HudWidget(
    "title", mode="puzzles", text=lambda player: tr(player.game.storage("puzzles").get("title", ""))
)
