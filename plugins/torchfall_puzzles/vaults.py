"""Vaults: side rooms of the dungeon with a board, which players step onto at its shrine."""

from random import Random

from msgspec.structs import replace

from torchfall import api
from torchfall.api import Entity, Game, Layout, Player, Room
from torchfall_puzzles.board import Board
from torchfall_puzzles.controls import Asked, asking, is_on_a_board
from torchfall_puzzles.mode import MODE
from torchfall_puzzles.sets import VAULT_COLUMNS, VAULT_ROWS, PuzzleSet
from torchfall_puzzles.stages import Stage

DROWNING_DAMAGE, SURFACING_SECONDS = 10, 0.7
COINS = 5


def _furnish(layout: Layout) -> None:
    x, y = layout.centre
    kerb = api.rectangle(
        x - VAULT_COLUMNS // 2 - 1, y - VAULT_ROWS // 2 - 1, VAULT_COLUMNS + 2, VAULT_ROWS + 2
    )
    layout.paint("puzzles:kerb", kerb)
    column, row = layout.doors[0].cells(3)[1] if layout.doors else (x, y - VAULT_ROWS // 2 - 2)
    layout.place("puzzles:shrine", column, row)
    for column, row in layout.mirrored([(x - 3, y)])[:2]:
        layout.place("puzzles:glow", column, row)


def _choose_stage(room: Room) -> Stage | None:
    """The same for a seed and a place, whatever was visited before. Deeper floors get harder."""
    game = room.game
    random = Random(f"{game.seed}/vault/{game.floor}/{room.plan.x}/{room.plan.y}")
    levels = [
        level
        for each in game.content(PuzzleSet)
        for level in each.levels
        if each.dungeon and level.fits_a_vault
    ]
    fitting = [each for each in levels if abs(each.entry.difficulty - game.floor - 0.5) < 1]
    if not levels:
        return None
    stage, across, down = random.choice(fitting or levels).stage, *random.choices((1, -1), k=2)
    return replace(stage, rows=tuple(row[::across] for row in stage.rows[::down]), darkness=0)


def _reward(room: Room, x: float, y: float) -> None:
    game = room.game
    for player in game.players:
        items = list(filter(game.has_unlocked, game.content(api.Item, "loot")))
        if item := game.choose(items, "puzzles"):
            room.drop(item.id, x, y, owner=player)
    coins = (p for p in game.content(api.Prop) if (part := p.get(api.Pickup)) and part.coins)
    if coin := next(coins, None):
        room.drop(coin.id, x, y, count=COINS)


def _shrine_in(room: Room) -> Entity | None:
    props = room.entities(api.Layer.PROP)
    return next((prop for prop in props if prop.definition.id == "puzzles:shrine"), None)


class Vaults:
    def __init__(self, game: Game) -> None:
        self._boards: dict[Entity, Board] = {}
        """By their shrines."""
        game.on(api.RoomBuilt, self._lay_board)
        game.on(api.Interacted, self._step_on)
        game.on(Asked, self._answer)
        game.on(api.Died, lambda event: self._step_off(event.entity))
        game.on(api.PlayerLeft, lambda event: self._step_off(event.player))
        game.on(api.RoomEntered, lambda event: self._step_off(event.player))
        game.on(api.Resumed, lambda event: self._resume(game))
        game.on(api.FloorOpened, lambda event: self._forget_floor())

    def _lay_board(self, event: api.RoomBuilt) -> None:
        room = event.room
        if (shrine := _shrine_in(room)) and (stage := _choose_stage(room)):
            self._boards[shrine] = Board(room, stage, "vault")

    def _resume(self, game: Game) -> None:
        self._boards.clear()
        for room in game.rooms:
            if (shrine := _shrine_in(room)) and (board := Board.resumed(room)):
                self._boards[shrine] = board
                if board.state.clear and board.players:
                    self._solve(shrine, board)
                for walker in (each for each in board.state.walkers if each.fate):
                    board.start_again(board.players[walker.id])

    def _forget_floor(self) -> None:
        for shrine in [shrine for shrine in self._boards if not shrine.alive]:
            for player in list(self._boards[shrine].players.values()):
                self._step_off(player)
            del self._boards[shrine]

    def _shrine_of(self, player: Entity) -> Entity | None:
        return next((s for s, board in self._boards.items() if player.id in board.players), None)

    def _step_on(self, event: api.Interacted) -> None:
        if (board := self._boards.get(event.entity)) and not board.state.clear:
            event.player.data["puzzles:came_from"] = [event.player.x, event.player.y]
            board.join(event.player)

    def _step_off(self, entity: Entity) -> None:
        if shrine := self._shrine_of(entity):
            player, came_from = (
                self._boards[shrine].players[entity.id],
                entity.data.pop("puzzles:came_from"),
            )
            self._boards[shrine].leave(player)
            player.actions_only = False
            player.move_to(*came_from if player.room is shrine.room else (player.x, player.y))

    def _answer(self, event: Asked) -> None:
        player = event.player
        if not (shrine := self._shrine_of(player)) or (board := self._boards[shrine]).state.clear:
            return
        if event.what == "leave":
            self._step_off(player)
            return
        lost = {walker.id for walker in board.state.walkers if walker.fate}
        board.play(player, event.what)
        if board.state.clear:
            player.game.after(SURFACING_SECONDS, lambda: self._solve(shrine, board))
        for walker in (w for w in board.state.walkers if w.fate and w.id not in lost):
            self._fish_out(board, board.players[walker.id], hurt=event.what != "undo")

    def _fish_out(self, board: Board, player: Player, *, hurt: bool) -> None:
        def surface() -> None:
            if player.id in board.players and board.state.walker(player.id).fate:
                board.start_again(player)

        if hurt and player.health > 1:  # not as damage, which a curse could make fatal
            player.health = max(1, player.health - DROWNING_DAMAGE)
            player.effect(shake=4)
        player.game.after(SURFACING_SECONDS, surface)

    def _solve(self, shrine: Entity, board: Board) -> None:
        for player in list(board.players.values()):
            self._step_off(player)
        if prompt := shrine.get(api.Interactive):
            prompt.verb = ""
        shrine.animate("solved")
        shrine.effect("puzzles:frost_puff")
        _reward(shrine.room, shrine.x, shrine.y)


SHRINE = api.Prop(
    "shrine", name="The vault's puzzle", sprite="shrine", tags=("unlisted",),
    description="Gather its mushrooms, for an item each. Water costs health.",
    components=(api.Interactive(verb="Try", optional=True), api.Light(radius=70, colour="#607088")),
)  # fmt: skip
VAULT = api.RoomGenerator(
    "vault", generate=_furnish, types=("puzzle",), icon="map_puzzle", side_room=0.6,
    width=(25, 25), height=(19, 19),
)  # fmt: skip
LEAVE = asking(
    "leave", "leave", keys=("q",), pad="pad_face_y", hint=True,
    when=lambda player: is_on_a_board(player) and player.game.current_mode.id != MODE,
)  # fmt: skip
