"""The `game` table of one mod: the run's own members, and the functions that define content.

As a mod loads there is no run. It defines things then, and its handlers and timers are
deferred until it joins a run.
"""

import enum
import functools
from collections.abc import Callable, Mapping
from typing import Annotated, Any

from torchfall import api
from torchfall.api.fields import about
from torchfall.content.assets import SOUND_SUFFIXES
from torchfall.content.data import MOST_DEFINITIONS
from torchfall.content.pack import Pack
from torchfall.content.registry import KINDS, Registry
from torchfall.content.reports import Setting, Value
from torchfall.content.reuse import as_written
from torchfall.content.settings import SettingFields, declare_setting
from torchfall.content.validation import add_definition, id_among, qualified
from torchfall.engine.generation import joined_up
from torchfall.engine.state import World
from torchfall.errors import Mistake, ModLimitExceeded, nearest, unknown
from torchfall.lua import api_members, limits
from torchfall.lua.api_members import Member, fields_of, members_of, takes_an_author
from torchfall.lua.functions import LuaFunction
from torchfall.lua.manifest import mod_name
from torchfall.lua.references import ModEvent, as_tables
from torchfall.lua.script_state import ScriptState
from torchfall.lua.values import read_fields, reader
from torchfall.text import folded, snake_case
from torchfall.translatable import Argument, Translatable, as_arguments, english


def _values(constants: type[enum.Enum]) -> str:
    return ", ".join(f"{name} {each.value}" for name, each in constants.__members__.items())


DEFINERS = {snake_case(kind.__name__): kind for kind in KINDS.values() if kind is not api.Custom}
_GEOMETRY = "offset", "direction", "turn", "rectangle", "line", "circle", "polygon", "outline"
FUNCTIONS: dict[str, Callable[..., Any]] = {name: getattr(api, name) for name in _GEOMETRY}
CONSTANTS: dict[str, tuple[Any, str]] = {
    "TILE": (api.TILE, "Pixels along the side of a tile."),
    "BORDER": (api.BORDER, "Tiles that a room's outer wall is thick."),
    "API_VERSION": (api.API_VERSION, "The version of this API."),
    "Layer": (
        dict(api.Layer.__members__),
        f"What a tile or an entity is, joined with `|`: {_values(api.Layer)}.",
    ),
    "Side": (dict(api.Side.__members__), f"A sum of these is a set of doors: {_values(api.Side)}."),
}
IN_LUA = "plugin", "start", "wait", "sequence", "selector", "condition", "interrupt", "forever"
DEFERRED = "on", "off", "after", "every", "emit"
MOST_SETTINGS = 64


def plain_data(value: Any) -> Any:
    """What an event may carry from one mod to another."""
    if isinstance(value, LuaFunction | GameTable):
        raise Mistake("an event cannot carry a function; emit another event in answer instead")
    if isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            plain_data(part)
    return value


class _DeferredCall(api.Timer):
    """A call such as `game.on` that a mod made as it loaded, to be made in the run."""

    def __init__(self, name: str, arguments: dict[str, Any]) -> None:
        self.name, self.arguments, self.cancelled = name, arguments, False
        self.timer: api.Timer | None = None

    def cancel(self) -> None:
        self.cancelled = True
        if self.timer:
            self.timer.cancel()


class GameTable:
    """One mod's `game` table. Its public methods that have docstrings are members in Lua."""

    def __init__(self, script: ScriptState) -> None:
        self._script = script
        self.data_key = f"mod:{script.name}"
        self.chosen: dict[str, Value] = {}
        self.present: frozenset[str] = frozenset()
        self.settings: dict[str, Setting] = {}
        self.line = ""
        self.earlier: Mapping[str, Pack] = {}
        """What the mods that it names, and that have loaded before it, bring."""
        self.builds_on: dict[str, Pack] = {}
        """Those of them in which it found a definition as it loaded."""
        self.is_defining = False
        self._deferred: list[_DeferredCall] = []
        self._next_floor: dict[str, Any] | None = None

    def change(self, kind: type[api.Content], id: str, fields: dict[str, Any]) -> None:
        """Give new values to fields of a definition, as the mod loads. `kind` is such as `enemies`.

        `on` adds to its handlers, and `components` replaces only those that are named.
        """
        self._only_loading("change")
        changeable = (field for field in fields_of(kind) if field.name != "id")
        values = read_fields(changeable, fields, id, self, whole=False)
        self._script.pack.changes.append((api.Change(kind.kind, id, values), self.line))

    def setting(
        self, name: Annotated[str, about("Letters, digits and `_`.")], fields: SettingFields
    ) -> Any:
        """Declare a setting that the host can edit, and get its value. A change reloads the mod."""
        self._only_loading("setting")
        if len(self.settings) == MOST_SETTINGS:
            raise Mistake(f"a mod may have at most {MOST_SETTINGS} settings")
        self.settings[name] = declare_setting(name, fields, self.chosen)
        return self.settings[name].value

    def tr(self, text: str, arguments: dict[str, Any] | None = None) -> str:
        """A text that each player reads in their own language. `{name}` is one of the arguments.

        It gives the English, and is translated wherever that is shown whole.
        """
        return Translatable(english(text), self._arguments(arguments), "", self._script.name)

    def trn(
        self, singular: str, plural: str, n: int, arguments: dict[str, Any] | None = None
    ) -> str:
        """As `tr`, in the form that suits the count `{n}`."""
        values = self._arguments(arguments) | {"n": n}
        return Translatable(english(singular), values, english(plural), self._script.name)

    def _arguments(self, given: dict[str, Any] | None) -> dict[str, Argument]:
        def read(name: str, value: object) -> object:
            return value if type(value) in (int, float) else reader(str)(value, f"{{{name}}}", self)

        return as_arguments({name: read(name, value) for name, value in (given or {}).items()})

    def restored(self, text: str) -> str:
        """As the translatable text that it was, unless it is also a player's name."""
        known, runner = self._script.references.texts.restored(text), self._script.runner
        if known is not text and runner and any(p.name == text for p in runner.world.players):
            return text
        return known

    def id(self, name: Annotated[str, about("Such as `bullet`.")]) -> str:
        """The whole id of something of this mod's, as events and definitions give it."""
        return qualified(name, self._script.name)

    def has_mod(self, name: str) -> bool:
        """Whether a mod or plugin that `mod.toml` names as optional is loaded."""
        manifest, name = self._script.source.manifest, mod_name(name)
        if name not in manifest.optional and name not in manifest.requires:
            raise Mistake(f"name {name!r} under [optional] in mod.toml, so that it loads first")
        return name in self.present

    def choose(self, options: list[api.Content]) -> api.Content | None:
        """One of some definitions, by weight; None if there is none with any."""
        return self.world().choose(options, f"mod/{self._script.name}")

    def remember(self, name: str, value: Any) -> None:
        """Keep any value that `storage` takes for later runs on this server. None forgets it.

        Each mod has names of its own, and may keep 128 kB.
        """
        self.world().remember(self._remembered(name), value)

    def recall(self, name: str) -> Any:
        """A copy of what `remember` has kept, or None."""
        return as_tables(self.world().recall(self._remembered(name)))

    def emit(
        self,
        event: type[api.Event],
        fields: dict[str, Any] | None = None,
        afterwards: Callable[[api.Event], object] | None = None,
    ) -> None:
        """Queue an event. One of your own has a name with a colon, such as `mymod:opened`.

        Its handlers may change its fields or cancel it. Unless they do that, `afterwards` gets it.
        """
        budget = self._script.budget
        if not budget.events.take(budget.clock()):
            raise ModLimitExceeded(self._script.name, "it emits events without end")
        if issubclass(event, ModEvent):
            made = event(plain_data(fields or {}))
        else:
            made = reader(event)(fields or {}, snake_case(event.__name__), self)
        self.world().bus.emit_limited(made, afterwards, self._script.name)

    @classmethod
    @functools.cache
    def members(cls) -> dict[str, Member]:
        own = [
            api_members.function(part)
            for owner in reversed(cls.__mro__)
            for name, part in vars(owner).items()
            if callable(part) and part.__doc__ and name[0] != "_"
        ]
        definer = api_members.function(cls._define).parameters or ()
        own += [
            Member(name, None, kind.__doc__ or "", definer[1:]) for name, kind in DEFINERS.items()
        ]
        own += [api_members.function(each) for each in FUNCTIONS.values()]
        own += [Member(name, type(v), text, constant=True) for name, (v, text) in CONSTANTS.items()]
        own += [Member(name, None, "", ()) for name in IN_LUA]
        return members_of(api.Game) | {member.name: member for member in own}

    def world(self) -> World:
        if self._script.runner is None:
            raise Mistake(
                'there is no run yet; do this in a handler, such as game.on("run_started", ...)'
            )
        return self._script.runner.world

    @property
    def _registry(self) -> Registry:
        return self._script.shared.base if self._script.loading else self._script.shared.registry

    def value(self, name: str) -> object:
        return CONSTANTS[name][0] if name in CONSTANTS else getattr(self.world(), name)

    def call(self, name: str, arguments: dict[str, Any]) -> Any:
        if name in DEFINERS:
            return self._define(name, **arguments)
        if name in FUNCTIONS:
            return FUNCTIONS[name](**arguments)
        if name in DEFERRED and self._script.loading:
            self._deferred.append(_DeferredCall(name, arguments))
            if len(self._deferred) > limits.MOST_FUNCTIONS:
                raise ModLimitExceeded(self._script.name, "it sets handlers and timers without end")
            return self._deferred[-1] if name in ("after", "every") else None
        own = getattr(self, f"_{name}", None) or getattr(self, name, None)
        if own is None and takes_an_author(type(self.world()), name):
            arguments = arguments | {"author": self._script.name}
        return (own or getattr(self.world(), name))(**arguments)

    def run_deferred_calls(self, world: World) -> None:
        calls, self._deferred = self._deferred, []
        for call in (call for call in calls if not call.cancelled):
            call.timer = world.faults.call(self.call, call.name, call.arguments)

    def own_name(self, written: str) -> str:
        return qualified(written, self._script.name)

    def _remembered(self, name: str) -> str:
        """Always in the mod's own namespace, whether or not that is written."""
        return f"{self._script.name}:{name.removeprefix(f'{self._script.name}:')}"

    def content_id(self, kind: str, written: str) -> str:
        name = id_among(kind, written, self._script.name)
        name = folded(name) if kind in ("sprites", "sounds") else name
        if name.endswith((".png", *SOUND_SUFFIXES)):
            stem, _, suffix = written.rpartition(".")
            raise Mistake(f"an id has no .{suffix.lower()}: write {stem!r}")
        if not self._script.loading and name not in (known := self._registry[kind]):
            if kind == "sprites" and name in self._registry["sounds"]:
                raise Mistake(f"{name} is a sound, and not a sprite: give it as {{ sound = ... }}")
            raise unknown(known.what, name, known)
        return name

    def declared(self, family: type, name: str) -> type:
        if issubclass(family, api.Content):
            if name not in KINDS:
                raise unknown("kind", name, KINDS)
            return KINDS[name]
        if family is api.Event and ":" in name:
            return self._script.shared.mod_event(name, self._script.name)
        base = self._script.shared.base
        known: Mapping[str, type] = base.events if family is api.Event else base.components
        if name not in known and family is api.Event and not nearest(name, known):
            own = f"{self._script.name}:{name}"
            raise Mistake(f"unknown event {name!r}; one of your own has a colon, as in {own!r}")
        if name not in known:
            raise unknown(family.__name__.lower(), name, known)
        return known[name]

    def lua_functions(self, plugin: str) -> Mapping[str, Callable[..., Any]]:
        packs = {pack.name: pack for pack in self._script.shared.base.packs}
        if plugin not in packs:
            raise unknown("loaded plugin", plugin, packs)
        return packs[plugin].lua_functions

    def _only_loading(self, name: str) -> None:
        pack = self._script.pack
        if not self._script.loading:
            raise Mistake(f"game.{name} works only as the mod loads, and not in a handler")
        if len(pack.definitions) + len(pack.changes) >= MOST_DEFINITIONS:
            raise Mistake(f"a mod may define and change at most {MOST_DEFINITIONS:,} things")

    def _define(self, kind: str, id: str, fields: dict[str, Any]) -> None:
        self._only_loading(kind)
        if id.rpartition(":")[0] not in ("", own := self._script.name):
            raise Mistake(f"the ids of this mod begin with '{own}:'; game.change alters another's")
        add_definition(
            self._script.pack, reader(DEFINERS[kind])(fields | {"id": id}, id, self), self.line
        )

    def _content(self, kind: type[api.Content], tag: str = "") -> list[api.Content]:
        return [each for each in self._registry.all(kind) if not tag or tag in each.tags]

    def _find(self, kind: type[api.Content], id: str) -> api.Content | None:
        id = id_among(kind.kind, id, self._script.name)
        found: api.Content | None = self._registry[kind.kind].get(id)
        if found or not self._script.loading:
            return found
        if pack := self.earlier.get(name := id.partition(":")[0]):
            self.builds_on[name] = pack
        return as_written([pack or self._script.pack], kind).get(id)

    def _open_floor(self, **asked: Any) -> None:
        # It calls room generators, which may be in Lua, and so must wait until this call is over.
        if self.world().is_set_up_again:
            return  # the run keeps the floor that it is on
        if "rooms" in asked:
            joined_up(asked["rooms"])
        if self._next_floor is None:
            self.world().after(0, self._open_next_floor)
        self._next_floor = asked

    def _open_next_floor(self) -> None:
        asked, self._next_floor = self._next_floor, None
        if asked and self._script.alive:
            self.world().open_floor(**asked)
