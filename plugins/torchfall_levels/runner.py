"""Plays the level sets of a mode: opens each level, sends its waves, and judges it."""

import math

from msgspec import convert, to_builtins
from msgspec.structs import replace

from torchfall import api
from torchfall.api import TILE, Entity, Game, Layer, Objective, Player, Room, joined, tr
from torchfall_levels import events
from torchfall_levels.progress import Progress, keep, progress
from torchfall_levels.rooms import EXIT, START, AuthoredRoom
from torchfall_levels.sets import Group, Level, levels_of

CHECK_SECONDS, NEXT_SECONDS, REVIVAL_SECONDS = 0.1, 4, 5
MOD_SECONDS = 60
EMBERS_FOR_A_LEVEL = 10
SPAWN_DISTANCE, PARTY_SPACING, GOLDEN_ANGLE = 72, 10, 137.5
GOALS = {
    "waves": tr("Defeat every enemy"), "time": tr("Hold out until the time is up"),
    "exit": tr("Reach the exit"), "script": "",
}  # fmt: skip


def _is_spawning(entity: Entity) -> bool:
    spawner = entity.get(api.Spawner)
    return entity.definition.id == "levels:spawner" and (spawner is None or spawner.count > 0)


def _is_a_foe(entity: Entity) -> bool:
    return entity.layer == Layer.ENEMY and entity.game.are_hostile(entity.team, api.PLAYERS)


def _without_words(level: Level) -> Level:
    return replace(level, name="", description="")


def begin_trial_at_the_start(event: api.RoomEntered) -> None:
    """A room for a level that the editor tries by itself: its middle may be behind a gate."""
    game, id = event.room.game, event.room.plan.generator
    room = game.find(AuthoredRoom, id) if id == game.options["room"] else None
    if room and not room.file.types and START in room.file.grid:
        column, row = room.file.cell(START)
        event.player.move_to((column + 0.5) * TILE, (row + 0.5) * TILE)


class Runner:
    """The state of one run of a mode that has levels."""

    def __init__(self, game: Game) -> None:
        self._game, self._kept = game, game.storage("levels")
        self._level, self._file = self._written(Level(room=""))
        self._is_resuming = False
        if levels_of(game):
            self._open(game.options.get("level", 1))
        game.every(CHECK_SECONDS, self._referee)
        game.on(api.PlayerJoined, lambda event: self._equip(event.player))
        game.on(api.PlayerReturned, lambda event: self._equip(event.player))
        game.on(api.PlayerDied, lambda event: self._revive_later(event.player))
        game.on(api.PathEnded, self._let_through)
        game.on(api.Reloaded, lambda event: self._follow_files())
        game.on(api.Resumed, lambda event: self.go_on())

    @property
    def _room(self) -> Room:
        return self._game.rooms[0]

    @property
    def _name(self) -> str:
        return self._level.name or (self._file.name if self._file else "")

    def _written(self, level: Level) -> tuple[Level, AuthoredRoom | None]:
        return level, self._game.find(AuthoredRoom, level.room)

    def _mark(self, mark: str) -> tuple[float, float] | None:
        if self._file and mark in self._file.file.grid:
            column, row = self._file.file.cell(mark)
            return (column + 0.5) * TILE, (row + 0.5) * TILE
        return None

    def _open(self, number: int) -> None:
        game, levels = self._game, levels_of(self._game)
        self._level, self._file = level, _ = self._written(levels[number - 1][1])
        plan = api.RoomPlan(0, 0, "level", 0, generator=level.room)
        game.open_floor(number, [plan], level.floor_plan)
        if level.win == "exit" and (way_out := self._mark(EXIT)):
            self._room.spawn("levels:exit", *way_out)
        first = level.waves[0].delay if level.waves else None
        now = Progress(
            level=number, levels=len(levels), waves=len(level.waves), lives=level.lives or 0,
            next_wave_at=None if first is None else game.time + first,
            deadline=game.time + level.time_limit if level.time_limit else None,
        )  # fmt: skip
        keep(game, now)
        own_set = levels[number - 1][0].id
        self._kept["set"] = own_set
        self._kept["place"] = sum(each.id == own_set for each, _ in levels[: number - 1])
        for name in ("absent_since", "forfeited", "goal"):
            self._kept.pop(name, None)
        self._is_resuming = False
        self._kept |= {"equipped": [], "granted": False, "fighting": False, "began": game.time}
        for player in game.players:
            self._equip(player)
        self._show_goal(now)
        game.emit(events.LevelStarted(number, self._room))

    def _equip(self, player: Player) -> None:
        """Once in each level."""
        if player.id in self._kept["equipped"]:
            self._revive_later(player)
            return
        place = len(self._kept["equipped"])
        self._kept["equipped"].append(player.id)
        player.revive(player.max_health)
        player.health, player.coins = player.max_health, self._level.coins or 0
        if start := self._mark(START):
            dx, dy = api.offset(place * GOLDEN_ANGLE, PARTY_SPACING * place**0.5)
            player.move_to(start[0] + dx, start[1] + dy)
        if not place:
            self._game.announce(self._name, self._level.description)

    def _revive_later(self, player: Player) -> None:
        def revive() -> None:
            if not progress(self._game).lost:
                player.revive(player.max_health / 2)

        if not player.alive:
            self._game.after(REVIVAL_SECONDS, revive)

    def _find_level(self) -> int:
        """The number that the current level has now, or 0 while it or its set is absent.

        It waits for that, with its clock stopped.
        """
        game, kept, now = self._game, self._kept, progress(self._game)
        sets = [each.id for each, _ in levels_of(game)]
        numbers = [n for n, id in enumerate(sets, 1) if id == kept.get("set", id)]
        place: int = kept.get("place", now.level - 1)
        if place >= len(numbers):
            kept.setdefault("absent_since", game.time)
            game.objective = Objective(
                tr("Waiting for the levels of {name}", name=kept["set"])
                if "set" in kept
                else tr("Waiting for the levels of this mode")
            )
            return 0
        waited = game.time - kept.pop("absent_since", game.time)
        now.next_wave_at, now.deadline = (
            None if time is None else time + waited for time in (now.next_wave_at, now.deadline)
        )
        kept["began"] += waited
        now.level = numbers[place]
        now.levels = len(sets)
        keep(game, now)
        return now.level

    def go_on(self) -> None:
        """After a save, or if the set was absent then, once it is back."""
        self._is_resuming = True
        if number := self._find_level():
            self._is_resuming, level = False, levels_of(self._game)[number - 1][1]
            self._level, self._file = self._written(level)
            if progress(self._game).waves != len(level.waves):  # it has been edited since the save
                self._open(number)
        for player in self._game.players:
            self._revive_later(player)

    def _follow_files(self) -> None:
        if self._is_resuming:
            self.go_on()
        elif number := self._find_level():
            level, file = self._written(levels_of(self._game)[number - 1][1])
            if (_without_words(level), file) != (_without_words(self._level), self._file):
                self._open(number)
            self._level = level

    def _let_through(self, event: api.PathEnded) -> None:
        def pay(loss: events.LifeLost) -> None:
            now = progress(self._game)
            now.lives = max(0, now.lives - loss.lives)
            keep(self._game, now)

        if event.entity.alive and _is_a_foe(event.entity):
            event.entity.remove()
            if "absent_since" not in self._kept:
                self._game.emit(events.LifeLost(event.entity, 1), pay)

    def _send(self, group: Group) -> None:
        """The spawner stands there from now, so that the wave is not over before it begins."""
        game, room = self._game, self._room
        path = group.path or next(iter(room.paths), "")
        if path in room.paths:
            x, y = room.paths[path][0]
        else:
            points, players = room.open_points(), [(each.x, each.y) for each in room.players]
            apart = [p for p in points if all(math.dist(p, at) > SPAWN_DISTANCE for at in players)]
            x, y = game.random("levels").choice(apart or points)
        spawner = room.spawn("levels:spawner", x, y)
        spawner.data |= {"due": game.time + group.delay, "then": to_builtins(group.spawner(path))}

    def _start_spawners(self, entities: list[Entity]) -> None:
        for each in entities:
            if (
                each.definition.id == "levels:spawner"
                and each.data.get("due", math.inf) <= self._game.time
            ):
                each.add((convert(each.data.pop("then"), api.Spawner),))
                del each.data["due"]

    def _run_waves(self, now: Progress, quiet: bool) -> None:
        game, waves = self._game, self._level.waves
        if now.next_wave_at is not None and game.time >= now.next_wave_at:
            now.wave, now.next_wave_at, self._kept["fighting"] = now.wave + 1, None, True
            for group in waves[now.wave - 1].spawns:
                self._send(group)
            game.emit(events.WaveStarted(now.wave))
        elif self._kept["fighting"] and quiet:
            self._kept["fighting"] = False
            for player in game.players:
                player.coins += waves[now.wave - 1].reward
            if now.wave < len(waves):
                now.next_wave_at = game.time + waves[now.wave].delay
            game.emit(events.WaveCleared(now.wave))

    def _judge(self, now: Progress, quiet: bool) -> None:
        game, level, way_out = self._game, self._level, self._mark(EXIT)
        late = now.deadline is not None and game.time >= now.deadline
        losses = {
            "lives": now.lives <= 0,
            "time": late and level.win != "time",
            "party": bool(game.players) and not any(player.alive for player in game.players),
        }
        wins = {
            "waves": quiet and now.wave == now.waves and not self._kept["fighting"],
            "time": late,
            "exit": bool(way_out and self._room.near(*way_out, TILE / 2, Layer.PLAYER)),
        }
        now.lost = "forfeited" in self._kept or any(losses[each] for each in level.lose or ())
        if not now.lost and (self._kept["granted"] or wins.get(level.win or "")):
            now.cleared, now.next_wave_at, now.deadline = True, None, None
            self._kept["onward_at"] = game.time + NEXT_SECONDS
            game.floors_cleared += 1
            game.record_time(
                joined(". ", filter(None, (str(now.level), self._name))),
                game.time - self._kept["began"],
            )
            for player in game.players:
                player.embers += EMBERS_FOR_A_LEVEL
            for entity in self._room.entities():
                if entity.layer == Layer.ENEMY or _is_spawning(entity):
                    entity.remove()
            game.announce(tr("Level cleared"))
            game.emit(events.LevelCleared(now.level))

    def _show_goal(self, now: Progress) -> None:
        if now.next_wave_at is not None:
            self._game.objective = Objective(
                tr("Wave {wave} comes in", wave=now.wave + 1), None, now.next_wave_at
            )
        else:
            self._game.objective = Objective(
                ""
                if now.cleared
                else tr(self._kept.get("goal", GOALS[self._level.win or "script"]))
            )

    def _waits_for_a_mod(self) -> bool:
        """Enemies whose mod is off are not beaten. After a while the level goes on without them."""
        if not self._room.has_dormant_enemies:
            self._kept.pop("dormant_since", None)
            return False
        return bool(
            self._game.time < self._kept.setdefault("dormant_since", self._game.time) + MOD_SECONDS
        )

    def _referee(self) -> None:
        game, now = self._game, progress(self._game)
        if now.won or now.lost or not (levels := len(levels_of(game))):
            return
        if asked := self._kept.pop("asked_for", 0):
            self._open(min(asked, levels))
        elif "absent_since" in self._kept:
            return
        elif not now.cleared:
            entities = self._room.entities(Layer.ENEMY | Layer.PROP)
            is_busy = any(_is_a_foe(each) or _is_spawning(each) for each in entities)
            quiet = not (self._waits_for_a_mod() or is_busy)
            self._start_spawners(entities)
            self._run_waves(now, quiet)
            self._judge(now, quiet)
            self._show_goal(now)
            keep(game, now)
        elif game.time >= self._kept["onward_at"] and now.level < levels:
            self._open(now.level + 1)
        elif game.time >= self._kept["onward_at"]:
            now.won = True
            keep(game, now)
