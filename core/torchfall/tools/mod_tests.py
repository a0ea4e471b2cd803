"""`torchfall mod test`: each `game.test` in a mod's `tests` folder, in a run of its own."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator
from functools import partial
from typing import Annotated, Any, Final, cast

from msgspec import Struct

from torchfall import api
from torchfall.api.fields import about, own_name
from torchfall.api.space import ticks
from torchfall.engine import commands, floors, players
from torchfall.engine.faults import Fault
from torchfall.engine.interface import Offered, interface_of, use_widget
from torchfall.engine.state import Player
from torchfall.engine.tick import run_commands
from torchfall.errors import Mistake, ModStopped, ScriptError, unknown
from torchfall.handles.cards import offer_card
from torchfall.lua.game_table import GameTable
from torchfall.lua.mods import Mods
from torchfall.lua.script import Script
from torchfall.lua.script_state import ScriptState
from torchfall.protocol.controls import AIM_RANGE, FULL_TILT, Button, Controls
from torchfall.protocol.messages import UseWidget
from torchfall.protocol.messages.interface import CONTROLS, keys_of
from torchfall.text import shortened
from torchfall.tools.headless_run import HeadlessRun
from torchfall.tools.selected_mods import SelectedMods

_Tilt = Annotated[float, about("How far the stick is tilted.", -1, 1)]
_Pixels = Annotated[float, about("In the room.", -4096, 4096)]
UNSTEADY = "its file did not declare it again; a test's name must be the same each time"


def _not_shown(what: str, name: str, shown: Collection[str]) -> Mistake:
    names = shortened(", ".join(map(repr, shown)) or "none", 300)
    return Mistake(f"{unknown(what, name, shown)} (that player is shown {names})")


HUD_TICKS = 6  # during a wait the HUD is made as often as on a server, so that its faults show


class Input(Struct, kw_only=True):
    """What a simulated player does, until it is told otherwise."""

    move_x: _Tilt = 0
    move_y: _Tilt = 0
    aim: Annotated[float, about("An angle.")] = 0
    slot: Annotated[int, about("1 and 2 are weapons; 3 and 4 are items.", 1, 4)] = 1
    use: Annotated[bool, about("Attacks, or uses the item.")] = False
    dash: Annotated[bool, about("Dashes whenever it can.")] = False
    ability: Annotated[bool, about("Uses the class's ability whenever it can.")] = False
    item: Annotated[int, about("3 or 4 presses that item's own key, once.", 0, 4)] = 0
    interact: Annotated[bool, about("Answers the prompt that the last wait left, once.")] = False
    drop: Annotated[bool, about("Drops what is in the slot, once.")] = False


class Bench:
    """What a test is given: its players, and their hands and eyes."""

    _for_lua = True
    players: Final[Annotated[list[api.Player], about("They begin mid-room, briefly immune.")]]
    player: Final[Annotated[api.Player, about("The first of them.")]]

    def __init__(self, stage: HeadlessRun) -> None:
        self._stage, self.players, self.player = stage, [*stage.players], stage.players[0]
        self.finished, self._huds = False, dict[int, dict[int, Offered]]()
        self._heard: defaultdict[int, list[str]] = defaultdict(list)
        self._menus_heard: dict[int, int] = {}

    def _listen(self) -> None:
        """Note what each player is shown now, before more pushes it out or a menu is closed."""
        for player in self._stage.players:
            lines = self._heard[player.id]
            lines += (f"{text} {detail}".strip() for _, text, detail in player.notices)
            player.notices.clear()
            if (menu := player.menu) and self._menus_heard.get(player.id) != menu.serial:
                self._menus_heard[player.id] = menu.serial
                lines += filter(None, (menu.title, menu.text))
                for option, (_, note) in zip(menu.options, menu.details, strict=True):
                    lines.append(f"{option} {note}".strip())

    def _read_huds(self) -> None:
        """This may call Lua, which cannot be done during a test's own call."""
        self._huds = {player.id: interface_of(player) for player in self._stage.players}

    def _run_commands(self) -> None:
        self._listen()
        run_commands(self._stage.world)

    def _queue(self, command: Callable[..., object], player: api.Player, *given: object) -> None:
        self._stage.world.commands += [partial(command, player, *given), self._listen]

    def hold(self, player: api.Player, input: Input | None = None) -> None:
        """Hold these controls from now on. With none, let go."""
        does = input or Input()
        buttons = (Button.USE | Button.HOLD) * does.use | Button.BURST * does.dash
        buttons |= Button.ABILITY * does.ability | Button.INTERACT * does.interact
        buttons |= Button.DROP * does.drop
        buttons |= {3: Button.FIRST_ITEM, 4: Button.SECOND_ITEM}.get(does.item, 0)
        x, y = map(round, api.offset(does.aim, AIM_RANGE / 10))
        move = round(does.move_x * FULL_TILT), round(does.move_y * FULL_TILT)
        self._stage.controls[cast(Player, player)] = Controls(*move, x, y, buttons, does.slot - 1)

    def say(self, player: api.Player, line: str) -> None:
        """Type a chat command, such as `/bounty`. It has been answered after the next wait."""
        name, _, rest = line.removeprefix("/").partition(" ")
        world = self._stage.world
        offered = world.registry.offered(api.ChatCommand, world.current_mode)
        known = {word.lower(): c for c in offered for word in (c.id, c.id.partition(":")[2])}
        if (name := name.lower()) not in known:
            raise unknown("command", name, known)
        self._queue(commands.run_chat_command, player, known[name].id, rest, player.tell)

    def act(
        self,
        player: api.Player,
        action: Annotated[str, api.refers_to("actions", "")],
        *,
        at: tuple[_Pixels, _Pixels] | None = None,
        dragged_from: tuple[_Pixels, _Pixels] | None = None,
    ) -> None:
        """Press an action's key, `at` a point or at the aim. It has had its effect after a wait."""
        id, point = self._stage.world.registry["actions"][action].id, at or player.aim
        if dragged_from:
            self._queue(commands.drag, player, id, dragged_from, *point)
        else:
            self._queue(commands.act, player, id, *point)

    def options(self, player: api.Player) -> list[str]:
        """Those of the menu that is open, if one is."""
        menu = cast(Player, player).menu
        return [*menu.options] if menu else []

    def card(self, player: api.Player, id: Annotated[str, own_name]) -> str:
        """What an offer of a relic or a branch would say to a player, a line each."""
        registry = self._stage.world.registry
        perk = registry["branches"].get(id) or registry["relics"][id]
        return "\n".join(line.text for line in offer_card(cast(Player, player), perk).lines)

    def pick(self, player: api.Player, option: str) -> None:
        """Pick from the menu that is open. It has had its effect after the next wait."""
        menu = cast(Player, player).menu
        if menu is None or option not in menu.options:
            raise _not_shown("option", option, menu.options if menu else [])
        self._queue(commands.pick, player, menu.serial, menu.options.index(option))

    def point(self, player: api.Player, x: _Pixels, y: _Pixels) -> None:
        """Answer the cursor with a point. It has had its effect after the next wait."""
        if (cursor := cast(Player, player).cursor) is None:
            raise Mistake("no cursor is shown to that player")
        cell = int(x // api.TILE), int(y // api.TILE)
        self._queue(commands.point_at, player, cursor.serial, cell)

    def heard(self, player: api.Player) -> str:
        """All that a player has been told or shown since this was last asked, a line each.

        Of a menu, that is its title, its text, and each option with its note.
        """
        self._listen()
        return "\n".join(self._heard.pop(player.id, ()))

    def hud(self, player: api.Player, place: str = "map") -> str:
        """The texts of a player's HUD widgets in a place, a line each, as of the last wait."""
        windows = self._huds.get(player.id, {}).values()
        wanted = (
            w for w in windows if isinstance(w.source, api.HudWidget) and w.source.place == place
        )
        return "\n".join(node.text for each in wanted for node in each.flat.nodes if node.text)

    def screen(self, player: api.Player) -> str:
        """The texts of all a player's widgets and name plates, a line each, as of the last wait."""
        nodes = (
            node for each in self._huds.get(player.id, {}).values() for node in each.flat.nodes
        )
        return "\n".join(text for node in nodes for text in (node.title, node.text) if text)

    def press(self, player: api.Player, control: str, value: Any = None) -> None:
        """Use a control, by its id or text; all but a button with a value. Then wait."""
        known = {
            name: UseWidget(number, key, node.text if value is None else value)
            for number, each in self._huds.get(player.id, {}).items()
            for node, key in zip(each.flat.nodes, keys_of(each.flat.nodes), strict=True)
            for name in (node.text, node.id)
            if name and node.kind in CONTROLS and node.enabled
        }
        if control not in known:
            raise _not_shown("enabled control", control, list(known))
        self._queue(use_widget, player, known[control])

    def chat(self, player: api.Player, line: str) -> None:
        """Say a line in chat. After the next wait, those who were to hear it have `heard` it."""

        def say(text: str, team: str) -> None:
            for each in self.players:
                if each is player or team in ("", each.team):
                    each.tell(f"{player.name}: {text}")

        self._queue(commands.chat, player, line, say)

    def leave(self, player: api.Player) -> None:
        """Have a player leave the run, as of the next wait. It stays among `players`."""
        self._queue(players.set_aside, player)

    def rejoin(self, player: api.Player) -> None:
        """Have a player who has left come back, as of the next wait."""
        self._queue(floors.bring_back, player)

    def go_to(self, player: api.Player, room_type: str) -> None:
        """Put a player inside the door of the first room of a type, as of the next wait."""
        world = self._stage.world
        plans = {plan.type: plan for plan in reversed(world.layout.plans.values())}
        if room_type not in plans:
            raise unknown("type of room on this floor:", room_type, plans)

        def enter(who: api.Player) -> None:
            room = floors.room_at(world, plans[room_type])
            who.enter(room, *(room.doors[0].point(2) if room.doors else ()))

        self._queue(enter, player)

    def finish(self) -> None:
        """End the test as passed. Reaching its end does that too."""
        self.finished = True


class Case(Struct):
    """One `game.test`."""

    name: str
    body: Any
    heroes: tuple[str, ...]
    mode: str
    seed: int
    seconds: float
    friendly_fire: bool
    conditions: tuple[str, ...]


class TestGameTable(GameTable):
    """The `game` table while a mod is tested, which also has `game.test`."""

    def __init__(self, script: ScriptState) -> None:
        super().__init__(script)
        self.cases: list[Case] = []

    def test(
        self, name: str, body: Callable[[Bench], object], *,
        players: Annotated[int, about("How many.", 1, 16)] = 1,
        hero_class: str = "", mode: str = "", seed: int = 1,
        seconds: Annotated[float, about("Of play, after which it fails.", 0, 36_000)] = 300,
        friendly_fire: bool = False, conditions: tuple[str, ...] = (),
    ) -> None:  # fmt: skip
        """In a file of `tests/`: a test, in a run of its own. `game.wait` lets time pass.

        It is played in an empty room, or if a mode is given, on that mode's own floor.
        """
        if self._script.loading or self._script.runner:
            raise Mistake("game.test works only in a file of tests/, and not inside a test")
        heroes = (hero_class,) * players
        self.cases.append(Case(name, body, heroes, mode, seed, seconds, friendly_fire, conditions))


def _cases(script: Script, path: str) -> dict[tuple[str, str, int], Case]:
    """By name, line, and count among those that share both.

    A file is run again for each of its tests, and need not give them in the same order each time.
    """
    script.call("run", *script.source.script(path), where=path)
    cases, seen = {}, Counter[tuple[str, str]]()
    for case in cast(TestGameTable, script.game).cases:
        seen[place := (case.name, case.body.origin[1])] += 1
        cases[*place, seen[place]] = case
    return cases


def _play(mods: Mods, script: Script, case: Case) -> list[Fault]:
    try:
        stage = HeadlessRun(
            mods,
            case.mode,
            case.seed,
            case.heroes,
            friendly_fire=case.friendly_fire,
            conditions=case.conditions,
        )
    except Mistake as mistake:
        return [Fault(script.name, case.body.origin[1], str(mistake))]
    if not case.mode:
        stage.clear()
    if stage.faults:
        return stage.faults
    bench = Bench(stage)
    script.call("task", case.body.number, bench)
    for turn in range(ticks(case.seconds)):
        if turn % HUD_TICKS == 0 or stage.world.bus.ends_a_wait(stage.world.tick + 1):
            bench._read_huds()
        stage.run()
        bench._run_commands()
        if bench.finished or stage.faults:
            return stage.faults
    return [
        Fault(script.name, case.body.origin[1], f"it has not ended after {case.seconds:g} seconds")
    ]


def run_tests(subjects: SelectedMods) -> Iterator[tuple[str, list[Fault]]]:
    """Each test's name, with its faults. Any fault of any script fails the test."""
    (source,) = subjects.sources
    paths = sorted(
        p for p in source.files if p.lower().startswith("tests/") and p.lower().endswith(".lua")
    )
    count = 0
    with subjects.load(TestGameTable) as mods:

        def fresh() -> Script:
            for each in mods.scripts:
                each.close()
            mods.update(None)
            mods.refresh(retry_stopped=True)
            if mods.faults:
                raise Mistake(str(mods.faults[0]))
            return next(script for script in mods.scripts if script.name == source.name)

        def fault_of(error: ScriptError | ModStopped, script: Script, path: str) -> Fault:
            ended = script.fault or Fault(source.name, path, "the worker has ended")
            return Fault.of(error) if isinstance(error, ScriptError) else ended

        fresh()
        for path in paths:
            script = fresh()
            try:
                keys = list(_cases(script, path))
            except (ScriptError, ModStopped) as error:
                count, keys = count + 1, []
                yield path, [fault_of(error, script, path)]
            for key in keys:
                name, where, _ = key
                count, script = count + 1, fresh()
                try:
                    if case := _cases(script, path).get(key):
                        faults = _play(mods, script, case)
                    else:
                        faults = [Fault(source.name, where, UNSTEADY)]
                except (ScriptError, ModStopped) as error:
                    faults = [fault_of(error, script, path)]
                yield name, faults
    if not count:
        raise Mistake(f"{source.name} has no tests: put `game.test(...)` in tests/NAME.lua")
