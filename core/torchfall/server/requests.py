"""What a seated client may ask for. One that lacks the right is told so, and nothing happens."""

from __future__ import annotations

import logging
from typing import TYPE_CHECKING, Any

from torchfall import api
from torchfall.errors import Mistake
from torchfall.protocol import messages
from torchfall.protocol.messages import Malformed, Message
from torchfall.server import commands, runs
from torchfall.server.guest import Guest
from torchfall.text import shortened

if TYPE_CHECKING:
    from torchfall.server.server import Server

log = logging.getLogger(__name__)

FOR_OWNERS = messages.Start, messages.Resume, messages.ChooseMode, messages.ChooseDifficulty
FOR_ADMINS = messages.ChooseSeed, messages.Kick, messages.Pause


def handle(server: Server, guest: Guest, message: Message, now: float) -> None:
    match message:
        case messages.Inputs():
            guest.inputs.add(message)
            if guest.subscriber:
                guest.subscriber.acknowledge(message.snapshot)
            else:
                guest.inputs.discard()
        case messages.WantAssets():
            for digest in message.digests:
                if digest in server.assets:
                    guest.request(server.assets[digest])
                elif digest not in server.former_assets:
                    raise Malformed("a request for an asset that does not exist")
        case _:
            guest.active_at = now
            try:
                _check_right(server, guest, message)
                _carry_out(server, guest, message, now)
            except Mistake as mistake:
                guest.tell(str(mistake))


def _check_right(server: Server, guest: Guest, message: Message) -> None:
    if isinstance(message, FOR_ADMINS) and not guest.admin:
        raise Mistake("Only an admin may do that.")
    if isinstance(message, FOR_OWNERS) and not (guest.admin or guest is server.lobby.owner):
        raise Mistake("Only the lobby's owner may do that.")


def _numbered(server: Server, among: str, number: int, kind: type[api.Content]) -> Any:
    ids, ever = server.registry[among].ids, server.registry[kind.kind].ids
    if not (0 <= number < len(ids) and ids[number] in ever):
        raise Malformed("a choice that does not exist")
    if ids[number] not in server.registry[kind.kind]:
        raise Mistake("That has gone with its mod.")
    return server.registry[kind.kind][ids[number]]


def _act(server: Server, guest: Guest, message: messages.Act, now: float) -> None:
    action: api.Action = _numbered(server, "actions", message.action, api.Action)
    if server.run and guest.subscriber and guest.actions.take(now):
        world, player = server.run.world, guest.subscriber.player
        if (guest.admin or not action.admin) and player.has_action(action):
            server.run.papers.console |= action.admin
            world.faults.call(
                action.run, player, player.x + message.aim_x, player.y + message.aim_y
            )


def _carry_out(server: Server, guest: Guest, message: Message, now: float) -> None:
    lobby, run = server.lobby, server.run
    match message:
        case messages.Choose() if not guest.subscriber:
            guest.hero = _numbered(server, "things", message.hero, api.HeroClass)
            guest.ready = message.ready
            if run and guest.ready and not run.world.outcome:
                run.enter(guest)
        case messages.ChooseMode() if not run:
            lobby.mode = _numbered(server, "modes", message.mode, api.Mode)
        case messages.ChooseDifficulty() if not run:
            lobby.wanted_difficulty = message.difficulty
        case messages.ChooseSeed() if not run:
            lobby.seed = message.seed
        case messages.Start() if not run:
            if not lobby.can_start:
                raise Mistake("Not everyone is ready.")
            runs.start(server)
        case messages.Resume() if not run:
            runs.resume_offered(server)
        case messages.Unlocks():
            ids = server.registry["unlocks"].ids
            guest.unlocks = {ids[number] for number in message.unlocks if 0 <= number < len(ids)}
        case messages.AskRecords() if guest.inquiries.take(now):
            server.autosaver.answer(guest)
        case messages.Kick():
            commands.kick(server, f"#{message.seat}")
        case messages.Pause() if run:
            run.paused_by = guest.key if message.paused else None
        case messages.Watch() if run and guest.subscriber:
            run.watch_next(guest.subscriber, message.step)
        case messages.Act():
            _act(server, guest, message, now)
        case messages.Pick() if guest.subscriber:
            guest.subscriber.player.pick(message.serial, message.option)
        case messages.PointAt() if guest.subscriber:
            guest.subscriber.player.point_at(message.serial, message.cell)
        case messages.Travel() if run and guest.subscriber and guest.actions.take(now):
            if not run.paused:
                guest.subscriber.player.travel(message.x, message.y)
        case messages.Say() if text := shortened(message.text):
            if not ((guest.admin and text.startswith("/")) or guest.chat.take(now)):
                raise Mistake("You are writing too fast. That line was not sent.")
            _say(server, guest, text)
        case messages.Hello() | messages.Ask() | messages.Join() | messages.Confirm():
            raise Malformed("a second greeting")


def _say(server: Server, guest: Guest, text: str) -> None:
    if not text.startswith("/"):
        log.info("<%s> %s", guest.name, text)
        server.lobby.broadcast(messages.Notice("chat", text, guest.name))
        return
    name, _, rest = text[1:].partition(" ")
    offered = server.registry.offered(api.ChatCommand, server.lobby.mode)
    added = {word.lower(): c for c in offered for word in (c.id, c.id.partition(":")[2])}
    command, built_in = added.get(name.lower()), name.lower() in commands.COMMANDS
    if (built_in or (command and command.admin)) and not guest.admin:
        raise Mistake(f"Only an admin may use /{name}.")
    if built_in:
        for line in commands.obey(server, text, guest.name, guest).lines:
            guest.tell(line)
    elif command is None:
        usable = [(c.id.partition(":")[2], c) for c in offered if guest.admin or not c.admin]
        names = dict(usable) | (commands.COMMANDS if guest.admin else {})
        guest.tell("Commands: " + ", ".join(f"/{each}" for each in names))
        for word, each in usable if name.lower() == "help" else ():
            guest.tell(f"/{word}: {each.description}".removesuffix(": "))
    elif not (server.run and guest.subscriber):
        raise Mistake(f"/{name} works only during a run.")
    else:
        server.run.papers.console |= command.admin
        if answer := server.run.world.faults.call(command.run, guest.subscriber.player, rest):
            guest.tell(answer)
