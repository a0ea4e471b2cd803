"""Shows the states of a board in a room: a move with motion and sound, any other change at once."""

from collections.abc import Iterable, Mapping

from torchfall.api import TILE, Cell, Entity, Player, Room
from torchfall_puzzles import looks
from torchfall_puzzles.rules import NOTHING, Happening, State, Walker
from torchfall_puzzles.sets import Theme
from torchfall_puzzles.stages import ICE, LOG, ROCK

STEP_SECONDS, SLIDE_SECONDS, SPREAD_SECONDS = 0.13, 0.06, 0.05
FEET, OVERHEAD = -4, 24  # from the centre of a cell, and from the feet
LIGHT_PER_CELL = 1.45 * TILE  # a light is dim well before its radius
PUSH_SOUNDS = {ROCK: "push", LOG: "roll", ICE: "slide"}
EFFECTS = {
    "fell": ("leaves", "chop"), "burn": ("burn", "burn"), "collect": ("frost_puff", "mushroom"),
    "take": ("", "undo"), "release": ("leaves", "buzz"), "blast": ("burn", "burn"),
    "flash": ("frost_puff", "flash"), "sink": ("splash", "splash"), "drowned": ("splash", "splash"),
    "stung": ("", "sting"),
}  # fmt: skip
MOST_EFFECTS = 80
SCENERY = "puzzles:scenery"
"""In the data of all that it spawns, which is laid anew when a save is resumed."""


def _own(name: str) -> str:
    return name and f"puzzles:{name}"


class Scenery:
    """`corner` is the tile of the board's first cell, which is its north-west one."""

    def __init__(self, room: Room, corner: Cell, theme: Theme, state: State) -> None:
        self.room, self._corner, self._theme, self._state = room, corner, theme, state
        self._ground = self._laid = NOTHING * len(state.ground)
        self._pieces: dict[int, Entity] = {}
        self._bees: list[Entity] = []
        self._flashes: list[Entity] = []
        self._carried: dict[tuple[int, str], Entity] = {}
        """What follows a player: by its id, and what for."""
        self._walkers: dict[int, Walker] = {}
        self.show(state, {})

    def _spawn(self, prop: str, x: float, y: float) -> Entity:
        entity = self.room.spawn(prop, x, y)
        entity.data[SCENERY] = True
        return entity

    def _tile(self, cell: int) -> Cell:
        down, right = divmod(cell, self._state.stage.width)
        return self._corner[0] + right, self._corner[1] - down

    def point(self, cell: int) -> tuple[float, float]:
        column, row = self._tile(cell)
        return (column + 0.5) * TILE, (row + 0.5) * TILE

    def show(
        self, state: State, players: Mapping[int, Player], happenings: Iterable[Happening] = ()
    ) -> None:
        self._state, happenings = state, list(happenings)
        self._animate(happenings)
        if not happenings:
            self._paint()
        self._lay_pieces()
        self._place_walkers(players)
        bees = [cell for swarm in state.swarms for cell in swarm.bees.values()]
        self._keep(self._bees, "puzzles:bees", bees)
        self._keep(self._flashes, "puzzles:lantern", [cell for cell, _ in state.flashes])
        for flash, (_, reach) in zip(self._flashes, state.flashes, strict=True):
            flash.light_radius = (reach + 0.5) * LIGHT_PER_CELL

    def _paint(self) -> None:
        ground, before = self._state.ground, self._ground
        changed = [cell for cell, kind in enumerate(ground) if kind != before[cell]]
        for kind in sorted({ground[cell] for cell in changed}):
            tiles = [self._tile(cell) for cell in changed if ground[cell] == kind]
            self.room.paint(looks.tile_of(kind, self._theme), tiles)
        self._ground = ground

    def _lay_pieces(self) -> None:
        pieces, self._laid = self._state.pieces, self._state.pieces
        for cell, piece in enumerate(pieces):
            shown = self._pieces.get(cell)
            wanted = piece != NOTHING and looks.prop_of(piece, self._theme)
            if shown and shown.definition.id != wanted:
                self._pieces.pop(cell).remove()
            if wanted and cell not in self._pieces:
                self._pieces[cell] = self._spawn(wanted, *self.point(cell))

    def _animate(self, happenings: list[Happening]) -> None:
        origin = next((each.to for each in happenings if each.what == "step"), -1)
        arrival, heard = STEP_SECONDS, set[str]()
        for index, (what, at, to) in enumerate(happenings):
            if what == "push":
                cells = self._state.steps_between(at, to)
                arrival = STEP_SECONDS + SLIDE_SECONDS * (cells - 1)
                self._pieces[to] = self._pieces.pop(at)
                self._pieces[to].glide(*self.point(to), arrival)
                sprite, sound = "", PUSH_SOUNDS[self._laid[at]]
            else:
                sprite, sound = EFFECTS.get(what, ("", "step"))
            delay = arrival if what in ("sink", "collect", "drowned", "stung") else 0
            if what == "burn":
                delay = SPREAD_SECONDS * self._state.steps_between(origin, at)
            stays = what in ("step", "push", "stung") or self._state.pieces[at] != NOTHING
            gone = None if stays else self._pieces.pop(at, None)
            if index < MOST_EFFECTS or gone:
                self._later(
                    delay, at, sprite * (index < MOST_EFFECTS), sound * (sound not in heard), gone
                )
            heard.add(sound)
        if any(each.what == "blast" for each in happenings):
            self.room.effect(*self.room.centre, shake=5)

    def _later(self, delay: float, cell: int, sprite: str, sound: str, gone: Entity | None) -> None:
        def happen() -> None:
            if gone:
                gone.remove()
            if sprite or sound:
                x, y = self.point(cell)
                self.room.effect(x, y + FEET, _own(sprite), _own(sound))
            if sprite == "splash":
                self._paint()

        self.room.game.after(delay, happen)

    def _keep(self, entities: list[Entity], prop: str, cells: list[int]) -> None:
        """Have one entity on each of the cells."""
        while len(entities) > len(cells):
            entities.pop().remove()
        for entity, cell in zip(entities, cells, strict=False):
            entity.glide(*self.point(cell), STEP_SECONDS)
        entities += [self._spawn(prop, *self.point(cell)) for cell in cells[len(entities) :]]

    def _place_walkers(self, players: Mapping[int, Player]) -> None:
        before, self._walkers = self._walkers, {each.id: each for each in self._state.walkers}
        carried, darkness = {}, self._state.stage.darkness
        for id, walker in self._walkers.items():
            player, old, (x, y) = players[id], before.get(id), self.point(walker.at)
            if old is None or old.at != walker.at:
                player.glide(x, y + FEET, STEP_SECONDS)
                if abs(x - player.x) > TILE / 2:
                    player.facing = 180 * (x < player.x)
            if old is None or old.fate != walker.fate:
                player.animate("death" if walker.fate else "")
            if walker.held and not walker.fate:
                carried[id, looks.prop_of(walker.held[0], self._theme)] = OVERHEAD
            if darkness:
                carried[id, "puzzles:lantern"] = 0
        for key in self._carried.keys() - carried.keys():
            self._carried.pop(key).remove()
        for (id, prop), height in carried.items():
            if (id, prop) not in self._carried:
                self._carried[id, prop] = entity = self._spawn(prop, 0, 0)
                entity.attach(players[id], y=height)
                entity.light_radius = (darkness + 0.5) * LIGHT_PER_CELL
