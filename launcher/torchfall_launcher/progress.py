"""Keeps a profile in step with a server: tells its unlocks, and takes its embers and its finds."""

from torchfall.client.client import Client
from torchfall.client.session import Session
from torchfall.net import messages
from torchfall_launcher.profile import Profile

RUNS_REMEMBERED, MOST_MET = 200, 2000


def _collect(profile: Profile, earnings: messages.Earnings) -> None:
    if (gain := earnings.embers - profile.earned.get(earnings.run, 0)) > 0:
        profile.embers += gain
        earned = profile.earned | {earnings.run: earnings.embers}
        profile.earned = dict(list(earned.items())[-RUNS_REMEMBERED:])


class Progress:
    def __init__(self) -> None:
        self._told: tuple[Session, list[int]] | None = None

    def follow(self, profile: Profile, client: Client) -> None:
        if not (session := client.session):
            return
        bought = [n for n, each in enumerate(session.catalog.unlocks) if each.id in profile.unlocks]
        if self._told != (session, bought):
            self._told = session, bought
            client.send(messages.Unlocks(bought[: messages.MOST_UNLOCKS]))
        if session.earnings:
            _collect(profile, session.earnings)
        view, things = session.view, session.catalog.things
        if view.kit and session.lobby and session.catalog.modes[session.lobby.mode].saved:
            kinds = {*view.visible_actors()["kind"].tolist(), *view.kit.slots} - {-1}
            found = {thing.id for kind in kinds if (thing := things[kind]).gear or thing.enemy}
            if not found.issubset(profile.met):
                profile.met = sorted({*profile.met, *found})[:MOST_MET]
