"""Chat: who hears a line, who is muted, and the commands that begin with a slash."""

import logging
from collections.abc import Callable
from functools import partial

from torchfall import api
from torchfall.engine.commands import chat, run_chat_command
from torchfall.engine.events import is_heard
from torchfall.errors import Mistake
from torchfall.protocol import messages
from torchfall.server import commands, votes
from torchfall.server.connection import Connection, Seat
from torchfall.server.lobby import likeness
from torchfall.server.moderation import MOST_REMEMBERED
from torchfall.server.server import Server
from torchfall.text import shortened
from torchfall.translatable import joined, tr

log = logging.getLogger(__name__)


def ignores(server: Server, listener: Connection, speaker: Seat) -> bool:
    return speaker.key in server.moderation.ignoring.get(listener.key, ())


def ignore(server: Server, listener: Connection, speaker: Seat, *, is_ignored: bool) -> None:
    ignoring = server.moderation.ignoring
    keys = [key for key in ignoring.pop(listener.key, []) if key != speaker.key]
    ignoring[listener.key] = (keys + [speaker.key] * is_ignored)[-messages.MAX_PLAYERS :]
    if len(ignoring) > MOST_REMEMBERED:
        del ignoring[next(iter(ignoring))]
    words = (
        tr("You no longer see what {name} writes.") if is_ignored else tr("You see {name} again.")
    )
    listener.tell(tr(words, name=speaker.name))


def _pass_on(server: Server, speaker: Seat, text: str, team: str = "") -> None:
    log.info("<%s> %s", speaker.name, text := shortened(text))
    notice = messages.Notice("chat", text, shortened(speaker.name + f" ({team})" * bool(team)))
    for connection in server.lobby.connections:
        teams = (each.subscriber.player.team for each in connection.seats if each.subscriber)
        is_for_it = not team or connection is speaker.connection or team in teams
        if is_for_it and not ignores(server, connection, speaker):
            connection.send(notice)


def _named(server: Server, text: str) -> Seat:
    try:
        return commands.find_seat(server, text)
    except Mistake:
        raise Mistake(tr("Nobody here is called '{name}'.", name=shortened(text, 40))) from None


def _vote(server: Server, seat: Seat, text: str) -> None:
    what, _, rest = text.partition(" ")
    modes = server.content.registry.all(api.Mode)
    match what.lower():
        case "yes" | "no":
            votes.cast(server, seat.connection, what.lower() == "yes")
        case "kick":
            votes.call_kick(server, seat, _named(server, rest))
        case "skip":
            votes.call_skip(server, seat)
        case "mode":
            names = {likeness(n): m for m in modes for n in (m.name, m.id.partition(":")[2], m.id)}
            if not (mode := names.get(likeness(rest))):
                known = ", ".join(each.id.partition(":")[2] for each in modes)
                raise Mistake(tr("The modes are: {names}", names=known))
            votes.call_mode(server, seat, mode)
        case _:
            usage = "/vote kick NAME, /vote skip, /vote mode NAME, /vote yes, /vote no"
            raise Mistake(tr("Commands: {names}", names=usage))


def _ignore(server: Server, seat: Seat, text: str) -> None:
    speaker, listener = _named(server, text), seat.connection
    ignore(server, listener, speaker, is_ignored=not ignores(server, listener, speaker))


FOR_ALL: dict[str, Callable[[Server, Seat, str], None]] = {"vote": _vote, "ignore": _ignore}


def say(server: Server, seat: Seat, text: str) -> None:
    connection, subscriber = seat.connection, seat.subscriber
    if text.startswith("/"):
        _command(server, seat, text)
    elif any(server.moderation.muted.has(each.key) for each in connection.seats):
        raise Mistake(tr("An admin has muted you."))
    elif subscriber and is_heard(api.Chat, player := subscriber.player):
        player.world.commands.append(partial(chat, player, text, partial(_pass_on, server, seat)))
    else:
        _pass_on(server, seat, text)


def _command(server: Server, seat: Seat, text: str) -> None:
    connection, (name, _, rest) = seat.connection, text[1:].partition(" ")
    offered = server.content.registry.offered(api.ChatCommand, server.lobby.mode)
    added = {word.lower(): c for c in offered for word in (c.id, c.id.partition(":")[2])}
    command, built_in = added.get(name.lower()), name.lower() in commands.COMMANDS
    built_in &= not (command and name.lower() in commands.YIELDING)
    if (built_in or (command and command.admin)) and not connection.admin:
        raise Mistake(tr("Only an admin may use /{name}.", name=name))
    if built_in:
        commands.submit(server, text, seat.name, lambda a: [*map(connection.tell, a.lines)], seat)
    elif command is None and name.lower() in FOR_ALL:
        FOR_ALL[name.lower()](server, seat, rest)
    elif command is None:
        usable = [(c.id.partition(":")[2], c) for c in offered if connection.admin or not c.admin]
        names = [*dict(usable), *FOR_ALL, *(commands.COMMANDS if connection.admin else ())]
        listed = ", ".join(f"/{each}" for each in dict.fromkeys(names))
        connection.tell(tr("Commands: {names}", names=listed))
        for word, each in usable if name.lower() == "help" else ():
            connection.tell(joined(": ", filter(None, (f"/{word}", each.description))))
    elif not (server.run and seat.subscriber):
        raise Mistake(tr("/{name} works only during a run.", name=name))
    else:
        server.run.info.console |= command.admin
        player = seat.subscriber.player
        run = partial(run_chat_command, player, command.id, rest, connection.tell)
        player.world.commands.append(run)
