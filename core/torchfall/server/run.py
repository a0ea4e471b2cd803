"""One run, and which seat plays which character in it. A character belongs to a key.

While its player is gone or silent, a character is set aside. If the player dropped, and did not
choose to leave, it is also awaited for a while: its seat is kept, and the run cannot be lost. If
that was the last one alive and does not return, the run is saved and ends.

A run that has just been loaded, or that its last living player has left, is dormant: it stands
still with its characters in their places, until somebody is there to play one that lives.
"""

import math
import secrets
import time
from collections.abc import Iterable

from torchfall.api.space import TICKS_PER_SECOND
from torchfall.engine import floors, players
from torchfall.engine.state import Player, World
from torchfall.engine.targeting import nearest_foe
from torchfall.engine.tick import give_up, step, step_while_paused
from torchfall.handles.game import JoinRefused, admit
from torchfall.protocol import messages
from torchfall.saves.format import RunInfo
from torchfall.server import observe
from torchfall.server.bot_players import BotPlayers
from torchfall.server.connection import Seat
from torchfall.server.feed import Feed, Subscriber
from torchfall.server.recorder import RunRecorder
from torchfall.server.spectators import Spectator
from torchfall.translatable import tr

SILENT_SECONDS = 2
AWAITED_SECONDS = 60
MOST_ABSENT = 2 * messages.MAX_PLAYERS
AFTERMATH_TICKS = 100  # the world goes on for a moment after a loss, so the death can be seen
EARNINGS_TICKS, COUNTDOWN_TICKS = 20, 180
DEATH_VIEW_TICKS = 90  # the dead look at their own body for this long


class Run:
    """A world in play, with its characters by key and the feed that sends it to their seats."""

    def __init__(self, world: World, info: RunInfo | None = None) -> None:
        self.world = world
        self.info = info or RunInfo(id=secrets.token_hex(8), started=int(time.time()))
        self.dormant_until: float | None = None
        self.paused_by: str | None = None
        self.recorder: RunRecorder | None = None
        self._feed = Feed(world)
        self._bots = BotPlayers(world)
        self._characters = {player.key: player for player in (*self._people, *world.absent)}
        self._timed_out = False
        held = not any(player.alive for player in self._people)
        self._last_alive = [player for player in world.absent if held and player.survives]
        """If it was saved while it waited for the living: those."""
        self._missed: dict[str, int] = {}
        """The living for whom the run has stood still, until they are back, each with its floor."""
        self._awaited: dict[str, float] = {}
        self._ends_at: int | None = None
        self._countdown_ticks = 0

    @property
    def _people(self) -> list[Player]:
        """Those who are here, but for the bots that a script has added."""
        return [each for each in self.world.players if not each.is_added_bot]

    @property
    def reserved_seats(self) -> dict[str, str]:
        return {key: self._characters[key].name for key in self._awaited}

    @property
    def paused(self) -> bool:
        party, held = self._people, self.paused_by or self.dormant_until is not None
        if self.world.waits_for_a_mod or self._countdown_ticks:
            return True
        if held or not party or (self.world.paused and not self.world.stepping):
            return True
        may_return = (self._characters[key].survives for key in self._awaited)
        return not self.world.outcome and any(may_return) and not any(p.alive for p in party)

    @property
    def countdown(self) -> int:
        """Seconds until a fight that has been resumed goes on."""
        return 0 if self.paused_by else math.ceil(self._countdown_ticks / TICKS_PER_SECOND)

    def give_up(self) -> None:
        if not (self.world.outcome or self.world.waits_for_a_mod):
            self.paused_by, self._countdown_ticks, self._missed = None, 0, {}
            self.world.commands.append(lambda: give_up(self.world))

    @property
    def deserted(self) -> bool:
        if self.dormant_until is not None:
            return self._timed_out
        return not (self._people or self._awaited)

    @property
    def characters(self) -> list[Player]:
        return list(self._characters.values())

    @property
    def over(self) -> bool:
        return self._ends_at is not None and self.world.tick >= self._ends_at

    def knows(self, key: str) -> bool:
        return key in self._characters

    def enter(self, seat: Seat) -> None:
        if player := self._characters.get(seat.key):
            player.name, seat.hero = seat.name, player.hero
        else:
            try:
                player = admit(self.world, seat.name, seat.hero, seat.unlocks)
            except JoinRefused as refusal:
                seat.ready = False
                seat.connection.tell(str(refusal))
                return
            player.key, seat.hero, self._characters[seat.key] = seat.key, player.hero, player
        seat.subscriber, seat.ready = Subscriber(seat.link, player, player), True
        seat.spectates, seat.spectator = False, None
        self._bring_back(seat.key)
        if self.dormant_until is not None and not player.survives:
            seat.connection.tell(
                tr("You had fallen. The run goes on when a friend who lives is here.")
            )

    def leave(self, key: str, now: float, *, awaited: bool) -> None:
        if self.paused_by == key:
            self.paused_by = None
        if key in self._characters and self.dormant_until is None:
            if not awaited and self._is_last_survivor(self._characters[key]):
                self.dormant_until = now
            else:
                self._set_aside(key, now + AWAITED_SECONDS if awaited else now)
        if len(self.world.absent) > MOST_ABSENT:
            self._forget_one()

    def leave_together(self, keys: set[str], now: float) -> None:
        """Before each leaves. If they are the last who live, all stay where they stand."""
        living = {each.key for each in self._survivors()}
        if len(living) > 1 and living <= keys and not self.world.outcome:
            self.dormant_until = now if self.dormant_until is None else self.dormant_until

    def _set_aside(self, key: str, until: float) -> None:
        self._awaited[key] = until
        if not self._characters[key].away:
            players.set_aside(self._characters[key])

    def _note_missed(self, missing: Iterable[Player]) -> None:
        self._missed |= {each.key: self.world.floor for each in missing if each.survives}

    def _stop_awaiting(self, now: float) -> None:
        """Those whose time is up. A timeout never decides a run: only the mode's rules do."""
        if overdue := [key for key, until in self._awaited.items() if until <= now]:
            had_survivor = any(self._characters[key].survives for key in overdue)
            self._awaited = {k: until for k, until in self._awaited.items() if k not in overdue}
            if had_survivor and not (self._survivors() or self.world.outcome):
                self.dormant_until = now

    def _bring_back(self, key: str) -> None:
        self._awaited.pop(key, None)
        self._missed.pop(key, None)
        if self._characters[key].away:
            floors.bring_back(self._characters[key])

    def _forget_one(self) -> None:
        """The one who has played least, so that passers-by cannot crowd out a friend's."""
        gone = [each for each in self.world.absent if each.key not in self._awaited]
        if player := min(gone, key=lambda each: each.counts.get("seconds", 0), default=None):
            self._missed.pop(player.key, None)
            players.forget(self._characters.pop(player.key))

    def watch_next(self, subscriber: Subscriber, step: int) -> None:
        living = [player for player in self.world.players if player.alive]
        if living and not subscriber.player.alive:
            place = living.index(subscriber.watched) + step if subscriber.watched in living else 0
            subscriber.watched = living[place % len(living)]

    def _aim_camera(self, subscriber: Subscriber) -> None:
        player, tick = subscriber.player, self.world.tick
        if player.alive:
            subscriber.watched, subscriber.alive_at = player, tick
            return
        if subscriber.watched.away:
            subscriber.watched = player
        if not subscriber.watched.alive and tick > subscriber.alive_at + DEATH_VIEW_TICKS:
            self.watch_next(subscriber, 1)
        player.watched_id = subscriber.watched.id

    def _spectators(self, seats: list[Seat]) -> list[Subscriber]:
        players, found = self.world.players, list[Subscriber]()
        for seat in (each for each in seats if each.spectates and players):
            seat.spectator = seat.spectator or Spectator(seat.link, players[0], players[0])
            seat.spectator.follow(players)
            seat.spectator.applied = seat.inputs.applied
            found.append(seat.spectator)
        return found

    def _survivors(self) -> list[Player]:
        """The living who are here or awaited."""
        others = (*self._people, *(self._characters[key] for key in self._awaited))
        return [each for each in others if each.survives]

    def _is_last_survivor(self, player: Player) -> bool:
        return set(self._survivors()) == {player} and not self.world.outcome

    @property
    def lost_while_survivor_away(self) -> bool:
        """Whether it was lost on a floor on which one who lived had yet to return."""
        return self.world.outcome == "lost" and self.world.floor in self._missed.values()

    def _wake(self, present: list[Player], now: float) -> None:
        assert self.dormant_until is not None
        if any(player.survives for player in present):
            missing = [each for each in self._people if each not in present]
            missing += [each for each in self._last_alive if each.away]
            self.dormant_until, self._last_alive = None, []
            self._note_missed(missing)
            if any(nearest_foe(player) for player in present if player.alive):
                self._countdown_ticks = COUNTDOWN_TICKS
            for player in missing:
                self._set_aside(player.key, now + AWAITED_SECONDS)
        else:
            self._timed_out = now >= self.dormant_until

    def earnings(self, player: Player) -> messages.Earnings:
        """Achievements count in the runs that are recorded, until the console is used."""
        counts = self.world.current_mode.saved and not (self.world.options or self.info.console)
        progress = observe.progress(player) if counts else []
        return messages.Earnings(self.info.id, observe.embers(player), progress)

    def send_earnings(self, subscriber: Subscriber) -> None:
        subscriber.send_if_changed("earnings", messages.encode(self.earnings(subscriber.player)))

    def tick(self, seats: list[Seat], now: float, tick_seconds: float) -> None:
        world, playing = self.world, [(g, g.subscriber) for g in seats if g.subscriber]
        if self.dormant_until is not None and not self.paused_by:
            self._wake([subscriber.player for _, subscriber in playing], now)
        for seat, subscriber in playing:
            if seat.connection.link.silence > SILENT_SECONDS:
                self._set_aside(seat.key, now + AWAITED_SECONDS)
            elif subscriber.player.away or self._awaited or self._missed:
                self._bring_back(seat.key)
        self._stop_awaiting(now)
        if not any(player.alive for player in world.players):
            self._note_missed(self._survivors())
        if self._countdown_ticks and not self.paused_by:
            self._countdown_ticks -= 1
        if self.paused:
            step_while_paused(world)
        paused = self.paused
        for seat, subscriber in playing:
            if paused or subscriber.player.away:
                seat.inputs.discard()
            else:
                subscriber.player.pending += seat.inputs.take()
            subscriber.applied = seat.inputs.applied
        if not paused:
            self._bots.play()
            step(world)
        present = [subscriber for _, subscriber in playing if not subscriber.player.away]
        for subscriber in present:
            self._aim_camera(subscriber)
        for subscriber in present[world.tick % EARNINGS_TICKS :: EARNINGS_TICKS]:
            self.send_earnings(subscriber)
        awaited = [self._characters[key] for key in self._awaited]
        if self.recorder:
            self.recorder.before_sending([subscriber for _, subscriber in playing])
        self._feed.publish(present + self._spectators(seats), awaited, tick_seconds)
        if self.recorder:
            self.recorder.after_sending()
        if world.outcome and self._ends_at is None:
            world.paused = False
            self._ends_at = world.tick + (AFTERMATH_TICKS if world.outcome == "lost" else 0)
