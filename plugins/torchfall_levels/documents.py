"""How the editor opens rooms, Tiled's maps, level sets and rule lists."""

import functools
from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any

from msgspec.structs import replace

from torchfall import api
from torchfall.api import Sketch, tr
from torchfall_levels import room_reading, rooms, sets
from torchfall_levels.mechanisms import Gate, Lever
from torchfall_levels.room_problems import gate_problems, problems_of
from torchfall_levels.room_writing import RoomWriter, with_ids
from torchfall_levels.rooms import PAINTS, RoomFile
from torchfall_levels.rules.books import RuleBook, RulesFile, split
from torchfall_levels.rules.forms import Keys, WithRules
from torchfall_levels.rules.scope import Scope, scope_of

NEW_WIDTH, NEW_HEIGHT = 23, 13
SANDBOX = "base:sandbox"
Trial = tuple[str, dict[str, Any]]


def _listed(definitions: Sequence[api.Thing | api.Tile]) -> list[str]:
    return [each.id for each in definitions if each.sprite and "unlisted" not in each.tags]


def _headed(name: str) -> str:
    return api.edit_toml("version = 1\n", ["name"], name)


class _Document(api.Document):
    def full(self, id: str) -> str:
        return id if ":" in id or id in PAINTS else f"{self.files.namespace}:{id}"

    def short(self, id: str) -> str:
        bare = id.removeprefix(f"{self.files.namespace}:")
        return id if bare in PAINTS else bare

    @property
    def id(self) -> str:
        return f"{self.files.namespace}:{room_reading.id_of(self.path)}"

    def levels(self) -> list[tuple[sets.LevelSet, sets.Level]]:
        return [(each, level) for each in self.content(sets.LevelSet) for level in each.levels]

    def level_trial(self, wanted: sets.Level) -> Trial:
        mode = next(each.mode for each, level in self.levels() if level is wanted)
        played = [level is wanted for each, level in self.levels() if each.mode == mode]
        return mode, {"level": played.index(True) + 1}


class Drawn(_Document):
    """A room that can be looked at and tried, from whatever kind of file."""

    def read(self) -> rooms.AuthoredRoom:
        raise NotImplementedError

    @functools.cached_property
    def room(self) -> rooms.AuthoredRoom:
        return self.read()

    @property
    def file(self) -> RoomFile:
        return self.room.file

    def _level(self) -> sets.Level | None:
        """The first that is played in it, unless it is a room of the dungeon."""
        levels = (level for _, level in self.levels() if level.room == self.id)
        return None if self.file.types else next(levels, None)

    def sketch(self) -> Sketch:
        return with_ids(
            self.room.sketch(lambda kind, id: self.find(kind, self.full(id))), self.full
        )

    def palette(self) -> api.Palette:
        level = self._level()
        return api.Palette(
            doors=bool(self.file.types), floor_plan=level.floor_plan if level else ""
        )

    def problems(self) -> list[api.Problem]:
        return problems_of(self.sketch(), self.palette(), self.find)

    def trial(self, keys: Sequence[str | int]) -> Trial:
        level = self._level()
        return self.level_trial(level) if level else (SANDBOX, {"room": self.id})


class Room(Drawn, WithRules):
    title, patterns, home, table = tr("Room"), ("rooms/*.toml",), "rooms/{name}.toml", RoomFile

    def read(self) -> rooms.AuthoredRoom:
        return room_reading.read_room(self.path, self.files[self.path])

    def scope(self, keys: Keys) -> Scope:
        scope = Scope(self.find, is_open=False)
        scope.add_room(self.parsed, self.files.namespace)
        scope.add_spawned(self.parsed.rules)
        return scope

    def problems(self) -> list[api.Problem]:
        """Rules in the mod's other files may open its gates too."""
        books = [each for each in self.content(RuleBook) if not each.room]
        rules = [*self.file.rules, *(each.rule for book in books for each in book.entries)]
        is_opened = any(split(step, "action")[0] == "open" for rule in rules for step in rule.do)
        return super().problems() or gate_problems(
            self.sketch(), self.palette(), self.find, is_opened=is_opened
        )

    def blank(self, name: str) -> str:
        return api.edit_toml(_headed(name), ["grid"], f"{'.' * NEW_WIDTH}\n" * NEW_HEIGHT)

    def palette(self) -> api.Palette:
        marks = {each.prop for each in self.content(api.StatusEffect)}
        kinds: tuple[type[api.Thing], ...] = api.Prop, api.Enemy, api.Weapon, api.Item
        lasting = [
            each
            for kind in kinds
            for each in self.content(kind)
            if not (each.id in marks or each.get(api.Lifetime) or each.get(api.Strike))
        ]
        lasting.sort(key=lambda each: not (each.get(Lever) or each.get(Gate)))
        return replace(
            super().palette(), tiles=(*PAINTS, *_listed(self.content(api.Tile))),
            things=tuple(_listed(lasting)), marks=tuple(rooms.MARKS),
            spawner=rooms.SPAWNER, paths=True, rules="rules",
            sides=(rooms.SMALLEST, rooms.LARGEST),
        )  # fmt: skip

    def written(self, sketch: Sketch) -> str:
        text = RoomWriter(self.files[self.path], self.file, self.short).written(sketch)
        room_reading.parse_room(self.path, text)
        return text

    def choices(self, keys: Sequence[str | int]) -> list[str]:
        types = (type for each in self.content(api.RoomGenerator) for type in each.types)
        return (
            list(dict.fromkeys(("fight", *types))) if keys[-1] == "types" else super().choices(keys)
        )

    def generators(self) -> Mapping[str, Callable[[Random], Sketch]]:
        others = (each for each in self.content(api.RoomGenerator) if each.id != self.id)
        return {each.id: functools.partial(self._generated, each) for each in others}

    def _generated(self, generator: api.RoomGenerator, random: Random) -> Sketch:
        if isinstance(generator, rooms.AuthoredRoom):
            return generator.sketch(self.find)
        width, height = (
            random.randint(*sorted(s)) | 1 for s in (generator.width, generator.height)
        )
        plan = api.RoomPlan(0, 0, next(iter(generator.types), ""), sum(api.Side))
        beyond = dict.fromkeys(api.Side, plan.type)
        layout = api.Layout(plan, 1, (width, height), beyond, random, generator, self.find)
        generator.generate(layout)
        return Sketch.of(layout)


class LevelSet(_Document, WithRules):
    title, patterns, home = tr("Level set"), ("levels/*.toml",), "levels/{name}.toml"
    table = sets.SetFile

    def blank(self, name: str) -> str:
        ids = [each.id for each in self.content(api.RoomGenerator)]
        own = (id for id in ids if id != self.short(id))
        room = self.short(next(own, ids[0] if ids else ""))
        return api.edit_toml(_headed(name), ["levels", 0, "room"], room)

    def scope(self, keys: Keys) -> Scope:
        file: sets.SetFile = self.parsed
        levels = [file.levels[int(keys[1])]] if keys[0] == "levels" else file.levels
        rules = [*file.rules, *(rule for level in file.levels for rule in level.rules)]
        rooms = [self.full(level.room) for level in levels]
        return scope_of(self.find, self.files.namespace, rooms, rules)

    def first_event(self) -> str:
        return "level_started"

    @property
    def _joinable(self) -> list[str]:
        """The mod's own modes, and those that play other sets."""
        played = {each.mode for each in self.content(sets.LevelSet) if each.id != self.id}
        modes = (each.id for each in self.content(api.Mode) if each.id != self.id)
        return [id for id in modes if id in played or id != self.short(id)]

    def choices(self, keys: Sequence[str | int]) -> list[str]:
        if "rules" in keys:
            return super().choices(keys)
        if keys[-1] == "mode":
            return ["", *map(self.short, self._joinable)]
        if keys[-1] != "path":
            return []
        levels = api.parse_toml(self.path, self.files[self.path], sets.SetFile).levels
        room = self.find("room_generators", self.full(levels[int(keys[1])].room))
        return list(room.file.paths) if isinstance(room, rooms.AuthoredRoom) else []

    def problems(self) -> list[api.Problem]:
        own = [level for each, level in self.levels() if each.id == self.id]
        return [
            api.Problem(tr("Level {number} is won by waves, and has none.", number=number))
            for number, level in enumerate(own, 1)
            if level.win == "waves" and not level.waves and not self._is_inhabited(level)
        ]

    def _is_inhabited(self, level: sets.Level) -> bool:
        room = self.find("room_generators", level.room)
        things = room.sketch(self.find).things if isinstance(room, rooms.AuthoredRoom) else []
        return any(each.components or self.find("enemies", each.thing) for each in things)

    def trial(self, keys: Sequence[str | int]) -> Trial:
        own = [level for each, level in self.levels() if each.id == self.id]
        return self.level_trial(own[int(keys[1]) if len(keys) > 1 and keys[0] == "levels" else 0])


class RulesOfAThing(_Document, WithRules):
    title, patterns, home, table = (
        tr("Rule list"),
        ("rules/*.toml",),
        "rules/{name}.toml",
        RulesFile,
    )

    def blank(self, name: str) -> str:
        return "version = 1\n"

    def scope(self, keys: Keys) -> Scope:
        return scope_of(self.find, self.files.namespace, (), list(self.parsed.rules))

    def first_event(self) -> str:
        thing = self.parsed.thing
        return self.event_for({self.full(thing)}) if thing else super().first_event()

    def trial(self, keys: Keys) -> Trial:
        return SANDBOX, {"thing": self.full(self.parsed.thing)} if self.parsed.thing else {}
