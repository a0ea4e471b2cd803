"""A small real run with simulated players, in which time passes only when a test says so."""

from collections.abc import Callable, Collection
from typing import TypeVar, cast

from msgspec.structs import replace

from torchfall import api
from torchfall.api.entity import AnyEvent
from torchfall.api.space import ticks
from torchfall.engine import floors, players, state
from torchfall.handles.game import add_player
from torchfall.protocol.controls import Controls
from torchfall.rules.travel import travel
from torchfall.server.observe import minimap
from torchfall.tools import mod_tests

_Result = TypeVar("_Result")


class Bench(mod_tests.Bench):
    """A run with no window. A plugin's exception, or a mod's fault, fails the test."""

    @property
    def game(self) -> api.Game:
        """The run."""
        return self._stage.world

    @property
    def room(self) -> api.Room:
        """Where the first player is."""
        return self.player.room

    @property
    def outcome(self) -> str | None:
        """`won` or `lost`, once the run has ended."""
        return self._stage.world.outcome

    @property
    def plans(self) -> list[api.RoomPlan]:
        """Those of all this floor's rooms, built or not."""
        return [*self._stage.world.layout.plans.values()]

    def visit(self, room: str | api.RoomPlan, player: api.Player | None = None) -> api.Room:
        """Put a player inside the door of a plan's room, or of the first of a type, and step."""
        if not (plans := [plan for plan in self.plans if room in (plan, plan.type)]):
            raise AssertionError(f"this floor has no room {room!r}")
        goal = floors.room_at(self._stage.world, plans[0])
        (player or self.player).enter(goal, *(goal.doors[0].point(2) if goal.doors else ()))
        self.step()
        return goal

    def travel(self, player: api.Player, room: api.Room) -> None:
        """Choose a room on the map. It has had its effect after the next wait."""
        self._queue(travel, player, room.plan.x, room.plan.y)

    def aim(self, player: api.Player, dx: int, dy: int) -> None:
        """Aim so many pixels from a player, until the next `hold`."""
        held, who = self._stage.controls, cast(state.Player, player)
        held[who] = replace(held.get(who, Controls()), aim_x=dx, aim_y=dy)

    def join(self, hero_class: str = "", unlocks: Collection[str] = ()) -> api.Player:
        """Add a player to the run, whose profile has bought the unlocks with these ids."""
        hero = self._stage.world.registry.find(api.HeroClass, hero_class)
        player = add_player(self._stage.world, f"Player {len(self.players) + 1}", hero, unlocks)
        self._stage.players.append(player)
        self.players.append(player)
        return player

    def leave(self, player: api.Player) -> None:
        """Have a player leave the run. It stays among the bench's `players`."""
        players.set_aside(cast(state.Player, player))

    def rejoin(self, player: api.Player) -> None:
        """Have a player who has left come back."""
        floors.bring_back(cast(state.Player, player))

    def shots(self, projectile: str = "") -> list[float]:
        """The angle at which each shot in the air is flying, or each of one projectile."""
        kind = self._stage.world.registry["projectiles"].number(projectile)
        flying = self._stage.world.shots.table.used
        return [api.direction(s["vx"], s["vy"]) for s in flying if kind in (-1, s["kind"])]

    def animation(self, entity: api.Entity) -> str:
        """The one that an entity has been given. It is empty for idle and move."""
        return self._stage.world.registry.animations[int(cast(state.Entity, entity).row.state)]

    def marks(self, player: api.Player) -> set[tuple[int, int, str]]:
        """Those on a player's map, each as its room's x and y, and its sprite."""
        sprites, shown = self._stage.world.registry["sprites"], minimap(cast(state.Player, player))
        return {(mark.x, mark.y, sprites.ids[mark.icon]) for mark in shown.marks}

    def spawn(self, thing: str, dx: float = 0, dy: float = 0) -> api.Entity:
        """Put a thing so many pixels from the first player."""
        return self.room.spawn(thing, self.player.x + dx, self.player.y + dy)

    def record(self, event: type[AnyEvent]) -> list[AnyEvent]:
        """A list to which each event of a type is added, from now on."""
        heard: list[AnyEvent] = []
        self.game.on(event, heard.append)
        return heard

    def step(self, count: int = 1) -> None:
        """Let some ticks pass. There are 60 in a second."""
        for _ in range(count):
            self._run_commands()
            self._stage.run()
            if faults := self._stage.faults:
                raise AssertionError(faults[0])

    def wait(self, seconds: float) -> None:
        """Let some of the game's time pass."""
        self.step(ticks(seconds))

    def until(self, condition: Callable[[], _Result], seconds: float = 60) -> _Result:
        """Step until a function gives something true, and give that. Fails after `seconds`."""
        for _ in range(ticks(seconds) + 1):
            if result := condition():
                return result
            self.step()
        raise AssertionError(f"it is still not so after {seconds:g} seconds")

    def hud(self, player: api.Player, place: str = "map") -> str:
        """The texts of a player's HUD widgets in a place, a line each."""
        self._read_huds()
        return super().hud(player, place)

    def screen(self, player: api.Player) -> str:
        """The texts of all a player's widgets and name plates, a line each."""
        self._read_huds()
        return super().screen(player)

    def press(self, player: api.Player, control: str, value: object = None) -> None:
        """Use a control, by its id or its text; all but a button with a value. Then step."""
        self._read_huds()
        super().press(player, control, value)
        self.step()
