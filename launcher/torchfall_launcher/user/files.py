"""The settings and the profile of one window, and the saving of both."""

import copy
import logging
from functools import partial

from torchfall.errors import Mistake
from torchfall.shared_files import Retry
from torchfall.translatable import tr
from torchfall_launcher.user.profile import GUEST, ProfileFile, delete_profile, stem_of
from torchfall_launcher.user.settings import load_settings, save_settings

log = logging.getLogger(__name__)


class UserFiles:
    """The loaded settings and profile, saved whenever they have changed.

    Screens change `settings` and `current.profile` in place. `troubles` are for the user.
    """

    def __init__(self, profile: str) -> None:
        self.settings, trouble = load_settings()
        self.current = ProfileFile(stem_of(profile) if profile else self.settings.profile)
        self.troubles = [
            (tr("A damaged file"), each) for each in (trouble, self.current.trouble) if each
        ]
        self._saved, self._retry = copy.deepcopy(self.settings), Retry()
        self._opened = {self.current.stem: self.current}
        """Also those that were in use before, since one may have changes that are not saved."""

    def open_profile(self, stem: str) -> ProfileFile | None:
        """It is saved from now on. A guest is a new one each time."""
        try:
            if stem == GUEST or stem not in self._opened:
                self._opened[stem] = opened = ProfileFile(stem)
                self.troubles += [(tr("A damaged file"), opened.trouble)] * bool(opened.trouble)
        except Mistake as mistake:
            self.troubles.append((tr("The profile cannot be opened"), str(mistake)))
            return None
        return self._opened[stem]

    def use_profile(self, stem: str) -> None:
        """Next time too, unless it is the guest."""
        if opened := self.open_profile(stem):
            self.current = opened
            self.settings.profile = self.settings.profile if stem == GUEST else stem

    def delete_profile(self, stem: str) -> None:
        """One that is not in use."""
        self._opened.pop(stem, None)
        try:
            kept = delete_profile(stem)
            self.troubles.append(
                (
                    tr("Deleted"),
                    tr("Its file is kept as {name}, beside the others.", name=kept.name),
                )
            )
        except Mistake as mistake:
            self.troubles.append((tr("The profile cannot be deleted"), str(mistake)))

    def _save_settings(self) -> None:
        if self.settings != self._saved:
            save_settings(self._saved, self.settings)
            self._saved = copy.deepcopy(self.settings)

    def save(self, *, with_progress: bool = True) -> None:
        """What fails is told once, and is tried again with each call."""
        failures = []
        syncs = [partial(each.sync, with_progress=with_progress) for each in self._opened.values()]
        for write in (partial(self._save_settings), *syncs):
            try:
                write()
            except Mistake as mistake:
                failures.append(mistake)
        if failures and not self._retry.is_failing:
            self.troubles.append(
                (tr("Not saved yet"), f"{failures[0]}. " + tr("The game keeps trying."))
            )
        (self._retry.note_failure if failures else self._retry.note_success)()

    def close(self) -> None:
        self._retry.insist(self.save)
        if self._retry.is_failing:
            log.warning("The settings or the profile could not be saved.")
