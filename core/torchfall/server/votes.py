"""Votes to kick a player, to skip the run, and to change the mode.

Those who are there when one is called may vote, one voice for each screen. Screens at one public
address share a voice, so that more windows give nobody more say. It passes with more than half of
the voices, and an admin's no ends it.
"""

import logging
import math
from collections import Counter

from torchfall import api
from torchfall.errors import Mistake
from torchfall.net.addresses import is_public
from torchfall.protocol import messages
from torchfall.server import admission, runs
from torchfall.server.connection import Connection, Seat
from torchfall.server.moderation import Vote
from torchfall.server.server import Server
from torchfall.translatable import tr

log = logging.getLogger(__name__)

VOTE_SECONDS, REST_SECONDS, BARRED_SECONDS = 30, 60, 600
FEWEST_FOR_A_KICK = 3
ROUNDING = 1e-6


def _household(connection: Connection) -> str:
    link = connection.link
    return link.network if is_public(link.address[0]) else connection.key


def _voters(server: Server) -> dict[str, float]:
    """In a run, those who play it."""
    seats = [seat for seat in server.lobby.players if not seat.idle]
    seats = [seat for seat in seats if seat.subscriber] or seats
    households = {seat.connection.key: _household(seat.connection) for seat in seats}
    sizes = Counter(households.values())
    return {key: 1 / sizes[household] for key, household in households.items()}


def _call(server: Server, by: Seat, vote: Vote) -> None:
    state, connection = server.moderation, by.connection
    if not server.config.votes:
        raise Mistake(tr("This server has no votes."))
    if state.vote:
        raise Mistake(tr("A vote is going on already."))
    if connection.key not in vote.voters or state.muted.has(by.key):
        raise Mistake(tr("You cannot call a vote now."))
    if state.resting.has(_household(connection), server.clock()):
        raise Mistake(tr("Wait a minute before you call another vote."))
    state.resting.add(_household(connection), vote.ends_at + REST_SECONDS - VOTE_SECONDS)
    state.vote, vote.cast[connection.key] = vote, True
    log.info("%s calls a vote: %s", by.name, vote.text)
    server.lobby.tell_all(tr("{name} calls a vote: {question}", name=by.name, question=vote.text))


def call_kick(server: Server, by: Seat, target: Seat) -> None:
    voters = _voters(server)
    if target.connection.admin or target.connection is by.connection:
        raise Mistake(tr("{name} cannot be voted out.", name=target.name))
    voters.setdefault(target.connection.key, 1)
    if sum(voters.values()) < FEWEST_FOR_A_KICK - ROUNDING:
        raise Mistake(tr("A vote to kick needs three screens in the game."))
    text, ends = tr("Kick {name}?", name=target.name), server.clock() + VOTE_SECONDS
    against = {target.connection.key: False}
    _call(server, by, Vote("kick", target.connection.key, text, ends, voters, against))


def call_skip(server: Server, by: Seat) -> None:
    if not (server.run or server.config.rotation):
        raise Mistake(tr("There is nothing to skip."))
    text = tr("End this run?") if server.run else tr("Skip this mode?")
    _call(server, by, Vote("skip", "", text, server.clock() + VOTE_SECONDS, _voters(server)))


def call_mode(server: Server, by: Seat, mode: api.Mode) -> None:
    words = tr("End this run, and play {mode}?") if server.run else tr("Play {mode}?")
    text, ends = tr(words, mode=mode.name), server.clock() + VOTE_SECONDS
    _call(server, by, Vote("mode", mode.id, text, ends, _voters(server)))


def may_vote(server: Server, connection: Connection) -> bool:
    vote, key = server.moderation.vote, connection.key
    return bool(vote and (key in vote.voters or connection.admin) and key not in vote.cast)


def cast(server: Server, connection: Connection, yes: bool) -> None:
    if not ((vote := server.moderation.vote) and may_vote(server, connection)):
        raise Mistake(tr("There is nothing for you to vote on."))
    vote.cast[connection.key] = yes


def _voices(vote: Vote, answer: bool) -> float:
    return sum(vote.voters.get(key, 0) for key, given in vote.cast.items() if given == answer)


def shown(server: Server, now: float) -> messages.Vote | None:
    if not (vote := server.moderation.vote):
        return None
    yes, no = (round(_voices(vote, answer)) for answer in (True, False))
    needed = round(sum(vote.voters.values())) // 2 + 1
    return messages.Vote(vote.text, yes, no, needed, max(0, math.ceil(vote.ends_at - now)))


def _kick(server: Server, key: str, now: float) -> None:
    """Its address is barred too, unless another player is there."""
    barred, connections = server.moderation.voted_out, server.lobby.connections
    barred.add(key, now + BARRED_SECONDS)
    for target in (each for each in connections if each.key == key):
        homes = Counter(map(_household, connections))
        alone = [_household(target)] * (homes[_household(target)] == 1)
        for who in (*alone, *(seat.key for seat in target.seats)):
            barred.add(who, now + BARRED_SECONDS)
        target.link.close(admission.VOTED_OUT)


def _carry_out(server: Server, vote: Vote, now: float) -> None:
    if vote.about == "kick":
        _kick(server, vote.subject, now)
        return
    if server.run:
        runs.finish(server, "a vote ended it")
    if vote.about == "skip":
        server.lobby.rotate()
    else:
        server.lobby.mode = server.content.registry["modes"].get(vote.subject, server.lobby.mode)


def settle(server: Server, now: float) -> None:
    if not (vote := server.moderation.vote):
        return
    half = sum(vote.voters.values()) / 2
    is_vetoed = any(server.lobby.is_admin(key) and not yes for key, yes in vote.cast.items())
    passes = _voices(vote, True) > half + ROUNDING and not is_vetoed
    if passes or is_vetoed or now > vote.ends_at or _voices(vote, False) > half - ROUNDING:
        server.moderation.vote = server.lobby.last_sent = None
        words = tr("The vote has passed.") if passes else tr("The vote has failed.")
        log.info("%s", words)
        server.lobby.tell_all(words)
        if passes:
            caller = next(key for key, yes in vote.cast.items() if yes)
            for each in (c for c in server.lobby.connections if c.key == caller):
                server.moderation.resting.remove(_household(each))
            _carry_out(server, vote, now)
