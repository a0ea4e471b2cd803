"""Who has a seat, who owns the lobby, what will be played, and whether it can start."""

import itertools
import math
import unicodedata

from torchfall import api
from torchfall.content.registry import Registry
from torchfall.net.endings import Cause, Ending, Refused, told
from torchfall.protocol import messages
from torchfall.protocol.messages import Message, encode
from torchfall.server.admission import Arrival
from torchfall.server.config import Config
from torchfall.server.guest import Guest
from torchfall.server.run import Run
from torchfall.sim.world import difficulty_in
from torchfall.text import shortened

IDLE_SECONDS = 120
COUNTDOWN_SECONDS = 3
LIVELY_SECONDS = 2  # a link heard from within this long is another window, and not a dropped one


def likeness(name: str) -> str:
    """The same for names that look the same but for case, width and invisible joiners."""
    return "".join(filter(str.isprintable, unicodedata.normalize("NFKC", name))).casefold()


class Lobby:
    """`host` is the key of the player who hosts from a window, if anyone does."""

    def __init__(self, registry: Registry, config: Config, host: str, hero: str | None) -> None:
        self._registry, self._config, self.host = registry, config, host
        self.mode, self.seed = registry.find(api.Mode, config.mode), config.seed
        self._hero = registry.find(api.HeroClass, hero)
        self._opening_mode = self.mode.id
        self.wanted_difficulty = self._opening_difficulty = difficulty_in(
            self.mode, config.difficulty
        )
        self.guests: list[Guest] = []
        self.owner: Guest | None = None
        self._ids = itertools.count(1)
        self._start_at: float | None = None

    def use(self, registry: Registry) -> None:
        """A choice that went with its mod gives way to the default."""
        self._registry = registry
        classes, usual = registry["classes"], registry.find(api.HeroClass, None)
        self._hero = classes.get(self._hero.id, usual)
        for guest in self.guests:
            guest.hero = classes.get(guest.hero.id, usual)
        self.mode = registry["modes"].get(self.mode.id) or self._first_mode()

    def _first_mode(self) -> api.Mode:
        mode: api.Mode | None = self._registry["modes"].get(self._opening_mode)
        return mode or self._registry.find(api.Mode, None)

    @property
    def difficulty(self) -> str:
        offered = self.wanted_difficulty in self.mode.difficulties
        return difficulty_in(self.mode, self.wanted_difficulty if offered else "")

    def is_admin(self, key: str) -> bool:
        return key == self.host or key in self._config.admins

    def seat(self, arrival: Arrival, kept: dict[str, str], now: float) -> Guest:
        """`kept` has the names, by key, of those whose seats are being kept for them."""
        link, key = arrival.link, arrival.key
        name = shortened(arrival.name, messages.MAX_NAME)
        name = name if likeness(name).strip() else "Player"
        same = next((guest for guest in self.guests if guest.key == key), None)
        lively = same is not None and same.link.silence < LIVELY_SECONDS
        names = kept | {guest.key: guest.name for guest in self.guests}
        if not lively:
            names.pop(key, None)
        if likeness(name) in map(likeness, names.values()):
            raise Refused(Ending(Cause.NAME_TAKEN, f"The name {name} is taken. Choose another."))
        if lively:
            raise Refused(Ending(Cause.PROFILE_IN_USE, "This profile is in that game already."))
        if key != self.host and len({*names, self.host} - {""}) >= self._config.max_players:
            raise Refused(told(f"The game is full: it has room for {self._config.max_players}."))
        guest = Guest(next(self._ids), link, key, name, self._hero, self.is_admin(key), now)
        if same:
            same.link.close(told("You have joined from somewhere else."))
            guest.id, guest.hero, guest.ready = same.id, same.hero, same.ready
            self.guests[self.guests.index(same)] = guest
            self.owner = guest if self.owner is same else self.owner
        else:
            self.guests.append(guest)
        return guest

    def remove(self, guest: Guest) -> None:
        self.guests.remove(guest)
        if not self.guests:  # what one party has chosen does not bind the next
            self.mode = self._first_mode()
            self.seed, self.wanted_difficulty = self._config.seed, self._opening_difficulty

    def unready(self, now: float) -> None:
        """Those who have played get the time to read the summary before they count as idle."""
        for guest in self.guests:
            if guest.subscriber:
                guest.active_at, guest.idle = now, False
            guest.subscriber, guest.ready = None, False

    def update(self, now: float) -> None:
        for guest in self.guests:
            if guest.subscriber and not guest.subscriber.player.alive:
                guest.active_at = now  # one who watches has nothing to press
            guest.idle = now > guest.active_at + IDLE_SECONDS
        self.owner = min(
            self.guests,
            key=lambda guest: (guest.idle, guest.key != self.host, guest is not self.owner),
            default=None,
        )

    @property
    def can_start(self) -> bool:
        """An idle player holds nobody up, and can join the run later."""
        guests = self.guests
        return any(guest.ready for guest in guests) and all(g.ready or g.idle for g in guests)

    def starts_by_itself(self, now: float) -> bool:
        if not (self._config.auto_start and self.can_start):
            self._start_at = None
        elif self._start_at is None:
            self._start_at = now + COUNTDOWN_SECONDS
        return self._start_at is not None and now >= self._start_at

    def message(self, now: float, saved: str, run: Run | None) -> messages.Lobby:
        number, due = self._registry["things"].number, None if run else self._start_at
        seats = [
            messages.Seat(
                g.id, g.name, number(g.hero.id), g.ready, g.admin, g.idle, g.subscriber is not None
            )
            for g in self.guests
        ]
        return messages.Lobby(
            seats=seats,
            owner=self.owner.id if self.owner else 0,
            mode=self._registry["modes"].number(self.mode.id),
            seed=self.seed,
            running=bool(run),
            paused=bool(run and run.paused),
            max_players=self._config.max_players,
            countdown=0 if due is None else max(1, math.ceil(due - now)),
            difficulty=shortened(run.world.difficulty if run else self.difficulty),
            saved=saved,
            lacks_mode=bool(run and run.world.lacks_its_mode),
        )

    def broadcast(self, message: Message, but: Guest | None = None) -> None:
        data = encode(message)
        for guest in self.guests:
            if guest is not but:
                guest.link.send(data)

    def tell_all(self, text: str, but: Guest | None = None) -> None:
        self.broadcast(messages.Notice("line", shortened(text)), but)
