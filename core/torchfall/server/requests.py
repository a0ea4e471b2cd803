"""Reads and handles clients' messages. A request without permission gets a line that says so."""

import logging
from collections.abc import Callable
from functools import partial
from typing import Any

from torchfall import api
from torchfall.content.registry import Registry
from torchfall.engine.commands import (
    act,
    drag,
    has_action,
    pick,
    point_at,
    release,
)
from torchfall.engine.interface import use_widget
from torchfall.engine.state import Player
from torchfall.errors import Mistake
from torchfall.net.transport import Link
from torchfall.protocol import messages
from torchfall.protocol.messages import Malformed, Message, encode
from torchfall.rules.travel import travel
from torchfall.server import admission, chat, commands, reconfiguring, runs, votes
from torchfall.server.build_page import build_of
from torchfall.server.connection import Connection, Seat
from torchfall.server.containment import contained
from torchfall.server.lobby import Lobby
from torchfall.server.server import Server
from torchfall.text import shortened
from torchfall.translatable import tr

log = logging.getLogger(__name__)

FOR_OWNERS = (
    messages.Start,
    messages.Resume,
    messages.ChooseMode,
    messages.ChooseDifficulty,
    messages.ChooseConditions,
)
FOR_ADMINS = messages.ChooseSeed, messages.Kick, messages.Pause, messages.GiveUp
_decode = messages.Decoder(messages.FromClient)


def read_connection(server: Server, connection: Connection, now: float) -> None:
    link = connection.link
    with contained(link, debug=server.mods.registry.debug):
        while link.inbox:
            match message := _decode(link.inbox.popleft()):
                case messages.ForSeat():  # some may still come for a seat that has gone
                    if seat := connection.seat_at(message.place):
                        _handle(server, seat, _decode(message.message), now)
                case messages.Sit():
                    admission.add_seat(server, connection, message, now)
                case messages.Stand():
                    if seat := connection.seat_at(message.place):
                        admission.remove_seat(server, seat)
                case _:
                    _handle(server, connection.seats[0], message, now)


def _answer(link: Link, answer: messages.Answer) -> None:
    link.send(encode(answer))


def read_consoles(server: Server) -> None:
    for link in server.consoles:
        with contained(link, debug=server.mods.registry.debug):
            while link.inbox:
                if isinstance(message := _decode(link.inbox.popleft()), messages.Say):
                    commands.submit(server, message.text, "torchfall admin", partial(_answer, link))
    server.consoles = [link for link in server.consoles if link.ending is None]


def _handle(server: Server, seat: Seat, message: Message, now: float) -> None:
    match message:
        case messages.Inputs():
            seat.inputs.add(message)
            if viewer := seat.subscriber or seat.spectator:
                viewer.acknowledge(message.snapshot)
            if not seat.subscriber:
                seat.inputs.discard()
        case messages.WantPieces():
            for wanted in message.wanted:
                _upload(server, seat.connection, wanted)
        case _:
            seat.active_at = now
            try:
                _check_permission(server.lobby, seat, message)
                _apply(server, seat, message, now)
            except Mistake as mistake:
                seat.connection.tell(str(mistake))


def _upload(server: Server, connection: Connection, wanted: messages.Wanted) -> None:
    digest, catalog = wanted.digest.hex(), connection.catalog
    if catalog and digest == catalog.digest:
        connection.uploads.add(wanted, catalog.packed)
    elif digest in server.content.assets:
        connection.uploads.add(wanted, server.content.packed(digest))
    elif digest not in server.content.former_assets:
        raise Malformed("a request for an asset that does not exist")


def _check_permission(lobby: Lobby, seat: Seat, message: Message) -> None:
    if isinstance(message, FOR_ADMINS) and not seat.connection.admin:
        raise Mistake(tr("Only an admin may do that."))
    if isinstance(message, FOR_OWNERS) and not (seat.connection.admin or seat is lobby.owner):
        raise Mistake(tr("Only the lobby's owner may do that."))


def _numbered(registry: Registry, among: str, number: int, kind: type[api.Content]) -> Any:
    ids, ever = registry[among].ids, registry[kind.kind].ids
    if not (0 <= number < len(ids) and ids[number] in ever):
        raise Malformed("a choice that does not exist")
    if ids[number] not in registry[kind.kind]:
        raise Mistake(tr("That has gone with its mod."))
    return registry[kind.kind][ids[number]]


def _queue(command: Callable[..., object], player: Player, *arguments: object) -> None:
    """For the start of the run's next tick."""
    player.world.commands.append(partial(command, player, *arguments))


def _act(server: Server, seat: Seat, message: messages.Act, now: float) -> None:
    action: api.Action = _numbered(server.content.registry, "actions", message.action, api.Action)
    connection = seat.connection
    if not (server.run and seat.subscriber) or (action.admin and not connection.admin):
        return
    player = seat.subscriber.player
    aim = player.x + message.aim_x, player.y + message.aim_y
    if message.is_release:  # it is free of the limit, so that no key is ever left down
        if action.id in seat.keys_down:
            seat.keys_down.remove(action.id)
            _queue(release, player, action.id, *aim)
    elif seat.actions.take(now):
        server.run.info.console |= action.admin and has_action(player, action)
        seat.keys_down.add(action.id)
        if start := message.dragged_from:
            _queue(drag, player, action.id, (player.x + start[0], player.y + start[1]), *aim)
        else:
            _queue(act, player, action.id, *aim)


def _arrange(server: Server, seat: Seat, message: Message) -> None:
    """What concerns the party, and not the run."""
    connection, registry = seat.connection, server.content.registry
    other = next((s for s in server.lobby.seats if s.id == getattr(message, "seat", 0)), None)
    match message:
        case messages.Spectate():
            admission.spectate(server, seat, spectates=message.spectates)
        case messages.OpenUp() if connection.key == server.host:
            reconfiguring.open_up(server, message)
        case messages.Mute(for_all=False) if other:
            chat.ignore(server, connection, other, is_ignored=message.is_muted)
        case messages.Mute() if other and connection.admin:
            (commands.mute if message.is_muted else commands.unmute)(server, f"#{other.id}", seat)
        case messages.CallVote(about="kick") if other:
            votes.call_kick(server, seat, other)
        case messages.CallVote(about="skip"):
            votes.call_skip(server, seat)
        case messages.CallVote(about="mode"):
            votes.call_mode(server, seat, _numbered(registry, "modes", message.mode, api.Mode))


def _apply(server: Server, seat: Seat, message: Message, now: float) -> None:
    lobby, run, registry = server.lobby, server.run, server.content.registry
    connection = seat.connection
    match message:
        case messages.Choose() if not seat.subscriber:
            seat.hero = _numbered(registry, "things", message.hero, api.HeroClass)
            seat.ready = message.ready and not seat.spectates
            if run and seat.ready and not run.world.outcome:
                run.enter(seat)
        case messages.ChooseMode() if not run:
            lobby.mode = _numbered(registry, "modes", message.mode, api.Mode)
        case messages.ChooseDifficulty() if not run:
            lobby.wanted_difficulty = message.difficulty
        case messages.ChooseConditions() if not run:
            chosen = (
                _numbered(registry, "conditions", n, api.RunCondition) for n in message.conditions
            )
            lobby.wanted_conditions = [each.id for each in chosen]
        case messages.GiveUp() if run:
            run.give_up()
        case messages.ChooseSeed() if not run:
            lobby.seed = message.seed
        case messages.Start() if not run:
            if not lobby.can_start:
                raise Mistake(tr("Not everyone is ready."))
            runs.start(server)
        case messages.Resume() if not run:
            runs.resume_offered(server)
        case messages.Unlocks():
            ids = registry["unlocks"].ids
            seat.unlocks = {ids[number] for number in message.unlocks if 0 <= number < len(ids)}
        case messages.AskRecords() if connection.record_requests.take(now):
            server.autosaver.send_records(connection)
        case messages.AskBuild() if run and seat.subscriber and seat.actions.take(now):
            teams, own = run.world.teams, seat.subscriber.player
            for player in (each for each in run.world.players if each.id == message.player):
                if player is own or not teams.are_hostile(own.row.team, player.row.team):
                    seat.send(build_of(player))
        case messages.Kick():
            commands.kick(server, f"#{message.seat}", seat)
        case messages.Pause() if run:
            run.paused_by = seat.key if message.paused else None
        case messages.Watch() if run and seat.subscriber:
            run.watch_next(seat.subscriber, message.step)
        case messages.Watch() if run and seat.spectator and run.world.players:
            seat.spectator.follow(run.world.players, message.step)
        case messages.Spectate() | messages.OpenUp() | messages.Mute() | messages.CallVote():
            if not connection.chat.take(now):
                raise Mistake(tr("Try again in a moment."))
            _arrange(server, seat, message)
        case messages.CastVote():
            votes.cast(server, connection, message.yes)
        case messages.Act():
            _act(server, seat, message, now)
        case messages.Pick() if seat.subscriber:
            _queue(pick, seat.subscriber.player, message.serial, message.option)
        case messages.UseWidget() if seat.subscriber and seat.answers.take(now):
            _queue(use_widget, seat.subscriber.player, message)
        case messages.PointAt() if seat.subscriber:
            _queue(point_at, seat.subscriber.player, message.serial, message.cell)
        case messages.Travel() if run and seat.subscriber and seat.actions.take(now):
            if not run.paused:
                _queue(travel, seat.subscriber.player, message.x, message.y)
        case messages.Say() if text := shortened(message.text):
            if not ((connection.admin and text.startswith("/")) or connection.chat.take(now)):
                raise Mistake(tr("You are writing too fast. That line was not sent."))
            chat.say(server, seat, text)
        case messages.Hello() | messages.Ask() | messages.Join() | messages.Confirm():
            raise Malformed("a second greeting")
