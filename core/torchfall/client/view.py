"""Everything that one client knows of a run. The picture, the HUD and bots all read this."""

from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from torchfall.api.space import MOST_GENERATIONS, TICKS_PER_SECOND, TILE
from torchfall.client.checks import check_nodes
from torchfall.protocol import messages
from torchfall.protocol.catalog import Catalog, ThingLook
from torchfall.protocol.messages import Malformed
from torchfall.protocol.messages.interface import MOST_NODES, MOST_WINDOWS
from torchfall.protocol.snapshots import SHOT_SUBPIXELS, SUBPIXELS, empty_frame, find, inflate

Rows = NDArray[Any]
Points = NDArray[np.float64]


class RoomView:
    """A room's tiles, unpacked and checked. Arrays are [row, column], south first."""

    def __init__(self, data: messages.RoomData, catalog: Catalog) -> None:
        self.data = data
        self.serial, self.place = data.serial, (data.x, data.y)
        self.width, self.height = data.width * TILE, data.height * TILE
        self.tiles, self.solid = self._unpack(data.tiles), self._unpack(data.solid)
        last_sound = max(data.music, data.music_layer)
        if self.tiles.max() >= len(catalog.tiles) or last_sound >= len(catalog.sounds):
            raise Malformed("a room with a tile or music that does not exist")

    def _unpack(self, packed: bytes) -> NDArray[np.uint16]:
        size = 2 * self.data.width * self.data.height
        if len(plain := inflate(packed, size)) != size:
            raise Malformed("a room whose tiles do not fill it")
        return np.frombuffer(plain, "<u2").reshape(self.data.height, -1).astype(np.uint16)


class Foreseen(NamedTuple):
    """What the HUD shows of the own inputs before the server has answered."""

    charge: float | None = None
    has_used_ability: bool = False
    reserve: float = 1
    """The bar that attacks are paid from is no fuller than this."""


class View:
    """The room, the newest frame of it, and the player's HUD."""

    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self.tick = 0
        self.frame = empty_frame()
        self.room: RoomView | None = None
        self.own: messages.OwnState | None = None
        self.kit: messages.Kit | None = None
        self.minimap = messages.Minimap(0, [])
        self.party: list[messages.Member] = []
        self.menu = messages.Menu()
        self.relics = messages.Relics()
        self.build: messages.Build | None = None
        self.windows: dict[int, list[messages.Node]] = {}
        """By number. A list is replaced, and never changed."""
        self.foreseen = Foreseen()

    @property
    def coins(self) -> float:
        return self.kit.values.get("coins", 0) if self.kit else 0

    def are_foes(self, actors: Rows) -> NDArray[np.bool_]:
        """Which of them are alive, and of a team that is hostile to the player's."""
        foes, own = (self.own.foes << 1, self.own.entity) if self.own else (0, 0)
        is_hostile = np.int64(foes) >> actors["team"] & 1 != 0
        return np.asarray(is_hostile & (actors["layer"] != 0) & (actors["id"] != own))

    @property
    def own_team_bit(self) -> int:
        """As a shot's `hurts` has it."""
        return 1 << self.own.team >> 1 if self.own else 0

    def are_harmful(self, shots: Rows) -> NDArray[np.bool_]:
        """Which of them can hurt the player."""
        team, own = self.own_team_bit, self.own.entity if self.own else 0
        return np.asarray((shots["hurts"] & team != 0) & (shots["source"] != own))

    def patch_window(self, patch: messages.WindowPatch) -> None:
        nodes = patch.applied_to(self.windows.pop(patch.number, []))
        check_nodes(nodes, self.catalog)
        if nodes:
            self.windows[patch.number] = nodes
        # While patches arrive, some windows may have grown before others have shrunk.
        if (
            len(self.windows) > MOST_WINDOWS
            or sum(map(len, self.windows.values())) > 2 * MOST_NODES
        ):
            raise Malformed("more widgets than can be shown")

    @property
    def shown_windows(self) -> dict[int, list[messages.Node]]:
        """With what is `foreseen`."""
        most, plans = round(self.foreseen.reserve, 2), self.kit and self.kit.plans
        for number, nodes in self.windows.items() if most < 1 and plans else ():
            bar = nodes[-1]
            if plans and (bar.kind, bar.id) == ("bar", plans.paid_from):
                value = min(most, bar.value) if isinstance(bar.value, float) else bar.value
                return self.windows | {number: [*nodes[:-1], replace(bar, value=value)]}
        return self.windows

    @property
    def texts(self) -> list[str]:
        """Of all its windows."""
        nodes = (node for nodes in self.windows.values() for node in nodes)
        return [text for node in nodes for text in (node.title, node.text) if text]

    def patch_party(self, patch: messages.Party) -> None:
        members = dict(enumerate(self.party)) | dict(patch.members)
        try:
            for place, health, x, y in patch.news:
                members[place] = replace(members[place], health=health, x=x, y=y)
            self.party = [members[place] for place in range(patch.count)]
        except KeyError:
            raise Malformed("a party with a member missing") from None

    @property
    def complete(self) -> bool:
        """Whether enough has arrived to play."""
        return bool(self.room and self.own and self.kit)

    def thing(self, number: int) -> ThingLook | None:
        return self.catalog.things[number] if number >= 0 else None


def points_of(actors: Rows) -> Points:
    """Each actor's x and y in pixels; for a child, its offset."""
    points = np.empty((len(actors), 2))
    points[:, 0], points[:, 1] = actors["x"], actors["y"]
    return points / SUBPIXELS


def place_children(actors: Rows, points: Points) -> Points:
    """`points` with each child's offset added to its parent's place."""
    children = np.flatnonzero(actors["parent"])
    if not len(children):
        return points
    parents, _ = find(actors["id"], actors["parent"][children])
    placed = points.copy()
    for _ in range(MOST_GENERATIONS - 1):
        placed[children] = points[children] + placed[parents]
    return placed


def shot_motion(shots: Rows, tick: float) -> tuple[Points, Points]:
    """Where the shots are on a tick, and their velocities."""
    origins = np.column_stack((shots["x"], shots["y"])) / SHOT_SUBPIXELS
    velocities = np.column_stack((shots["vx"], shots["vy"])) / SHOT_SUBPIXELS
    flown = np.maximum(tick - shots["tick"], 0) / TICKS_PER_SECOND
    return origins + velocities * flown[:, None], velocities
