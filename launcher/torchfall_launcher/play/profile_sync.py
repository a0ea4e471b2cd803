"""Keeps a profile in step with a server: tells its unlocks, and takes its embers and its finds."""

from torchfall.client.client import Seat
from torchfall.client.session import Session
from torchfall.protocol import messages
from torchfall.protocol.catalog import AchievementInfo, Catalog, CodexEntry
from torchfall.protocol.cues import CueKind
from torchfall_launcher.user.achievements import earn, note_progress
from torchfall_launcher.user.profile import MOST_MET, Profile

LOOK_TICKS = 12  # well within the time for which a cue is kept


def codex_key(entry: CodexEntry) -> str:
    """In a profile's `met`, where a thing may have the same id."""
    return f"codex/{entry.id}"


def _collect(profile: Profile, earnings: messages.Earnings, key: str, catalog: Catalog) -> None:
    """A second window on a profile plays under a key of its own, and so earns besides the first."""
    run = earnings.run if key == profile.identity.key else f"{earnings.run} {key}"
    if (gain := earnings.embers - profile.earned.get(run, 0)) > 0:
        profile.embers += gain
        profile.earned = profile.earned | {run: earnings.embers}
    note_progress(profile, run, {catalog.achievements[n].id: far for n, far in earnings.progress})


class ProfileSync:
    """Sends a profile's unlocks to the server, and adds earned embers and met things to it."""

    def __init__(self) -> None:
        self._told: tuple[Session, list[int]] | None = None
        self._shown: object = None
        self.earned: list[AchievementInfo] = []
        """Since the last summary was shown."""
        self.unannounced: list[AchievementInfo] = []
        self._collected: messages.Earnings | None = None

    def follow(self, profile: Profile, client: Seat) -> None:
        if not (session := client.session):
            return
        bought = [n for n, each in enumerate(session.catalog.unlocks) if each.id in profile.unlocks]
        if self._told != (session, bought):
            self._told = session, bought
            client.send(messages.Unlocks(bought[: messages.MOST_UNLOCKS]))
        if session.earnings and session.earnings is not self._collected:
            self._collected = session.earnings
            _collect(profile, session.earnings, client.who.identity.key, session.catalog)
            self.unannounced += (news := earn(profile, session.catalog))
            self.earned += news
        view, things = session.view, session.catalog.things
        shown = session, view.tick // LOOK_TICKS, view.kit, view.relics, view.menu
        if self._shown == shown:
            return
        self._shown = shown
        if view.kit and session.lobby and session.catalog.modes[session.lobby.mode].saved:
            relics = [n for n, _ in view.relics.relics] + [card.thing for card in view.menu.cards]
            kinds = {*view.frame.actors["kind"].tolist(), *view.kit.slots, *relics} - {-1}
            found = {t.id for kind in kinds if (t := things[kind]).gear or t.enemy or t.relic}
            found |= {codex_key(session.catalog.synergies[n]) for n in view.relics.synergies}
            cues, reactions = view.frame.cues, session.catalog.reactions
            seen = cues["detail"][cues["kind"] == CueKind.REACTION].tolist()
            found |= {codex_key(reactions[n]) for n in seen if 0 <= n < len(reactions)}
            if not found.issubset(profile.met):
                profile.met = sorted({*profile.met, *found})[:MOST_MET]
