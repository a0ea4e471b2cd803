"""One connection to one server, from starting or dialling it until leaving."""

import contextlib
import logging
import threading
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from torchfall.client.call import Credentials
from torchfall.client.client import Client
from torchfall.client.hosting import HostedServer, ServerOptions
from torchfall.client.installed import InstalledAssets
from torchfall.client.prediction import compile_kernels
from torchfall.client.session import Session
from torchfall.content.assets import is_asset_file
from torchfall.errors import Mistake
from torchfall.folders import cache_folder
from torchfall.net.addresses import own_addresses, written
from torchfall.net.endings import DisconnectReason, told
from torchfall.net.invites import Destination, Invite
from torchfall.render.scene import Scene
from torchfall.replays.client_recorder import ClientRecorder
from torchfall.translatable import tr
from torchfall_launcher.play.clip_job import ClipJob
from torchfall_launcher.play.hud.notices import NoticeLog
from torchfall_launcher.play.profile_sync import ProfileSync
from torchfall_launcher.ui.screen import Screen
from torchfall_launcher.user import servers

if TYPE_CHECKING:
    from torchfall.server.hosted import InProcessServer

log = logging.getLogger(__name__)

PLAYTEST_KEY = "f9"


def _start(
    options: ServerOptions, waiting: HostedServer | None
) -> "HostedServer | InProcessServer":
    if not options.debug:
        return (waiting or HostedServer()).begin(options)
    from torchfall.server.hosted import InProcessServer

    return InProcessServer(options)


def _assets_of_mods(folder: str) -> Iterator[bytes]:
    from torchfall.lua.choices import mod_folders
    from torchfall.lua.mod_folders import ModFolders

    for source in ModFolders(mod_folders(folder)).sources():
        yield from (data for path, data in source.files.items() if is_asset_file(path))


class ServerConnection:
    """A client, the server that it starts if any, and what is kept from screen to screen.

    `where` is the way to somebody's server, or the options for one of our own. Those go to the
    `waiting` server, if one has been started ahead.
    """

    def __init__(
        self,
        who: Credentials,
        where: Invite | ServerOptions,
        interface: str,
        waiting: HostedServer | None = None,
        mods_folder: str = "",
    ) -> None:
        self.who, self.where = who, where
        self.server = _start(where, waiting) if isinstance(where, ServerOptions) else None
        self.solo = isinstance(where, ServerOptions) and not where.lasting
        self._interface = "" if self.solo else interface
        self.client: Client | None = None
        self.scenes: dict[int, Scene] = {}
        """By the place of the player whose view each has drawn."""
        self.with_the_scenes = contextlib.ExitStack()
        """What else draws in the window, and is closed with them."""
        self.recorder: ClientRecorder | None = None
        self.clip: ClipJob | None = None
        self.notices, self.profile_sync = NoticeLog(), ProfileSync()
        self.shared: list[str] = []
        """The addresses by which others can join."""
        self.back_to_editor: Callable[[str], Screen] | None = None
        """For a playtest: given what has gone wrong, if anything, the screen that began it."""
        self.has_played = False
        self.goes_again = False
        """Whether the player is to be ready for the next run as soon as this one is over."""
        self.failure = ""
        """Why it has ended, if the client does not know."""
        self.trusted = b""
        """A changed certificate that the player has agreed to."""
        self.is_open = self.is_listed = False
        """To the internet, and at its relay, as its host has chosen."""
        self._preparing = threading.Thread(target=self._prepare, args=(mods_folder,), daemon=True)
        self._destination: Destination | None = None
        self._installed: InstalledAssets | None = None
        self._known, self._is_noted = b"", False
        self._preparing.start()

    def _prepare(self, mods_folder: str) -> None:
        try:
            if isinstance(self.where, Invite):
                self._destination = self.where.resolved(self._interface)
                self._known = servers.certificate_at(self.where)
                self._installed = InstalledAssets(_assets_of_mods(mods_folder))
            compile_kernels()
        except Mistake as mistake:
            self.failure = str(mistake)

    @property
    def session(self) -> Session | None:
        return self.client.session if self.client else None

    @property
    def scene(self) -> Scene | None:
        return next(iter(self.scenes.values()), None)

    @property
    def ending(self) -> DisconnectReason | None:
        if self.client and self.client.ending:
            return self.client.ending
        failure = self.failure or (self.server.error if self.server else "")
        return told(failure) if failure else None

    @property
    def guests(self) -> int:
        """How many play on a server of our own from other screens."""
        session = self.session
        if not (self.server and session and session.lobby):
            return 0
        return max(0, len(session.lobby.seats) - len(session.seats))

    @property
    def is_local(self) -> bool:
        """Whether nobody plays from another screen, so that the game may wait for this one."""
        return self.solo or bool(self.server and not self.guests)

    @property
    def saves(self) -> bool:
        """Whether a server of our own keeps the run when we leave."""
        session, options = self.session, self.where
        if not (session and session.lobby and isinstance(options, ServerOptions)):
            return False
        is_special = options.is_trial or options.options
        return session.catalog.modes[session.lobby.mode].saved and not is_special

    def poll(self) -> None:
        if self.server:
            self.server.attend()
        if self.client:
            self.client.poll()
            if self.server and self.client.gives_up_at and self.server.has_ended:
                self.failure = tr("The game's server has stopped.")
            if self.session and not self._is_noted and isinstance(self.where, Invite):
                self._note_visit(self.where, self.session.name, self.client.link.certificate)
        elif not (
            self._preparing.is_alive() or self.ending or (self.server and not self.server.address)
        ):
            self._dial()

    def _note_visit(self, invite: Invite, name: str, certificate: bytes) -> None:
        self._is_noted = True
        try:
            servers.note_visit(invite, name, certificate)
        except Mistake as mistake:
            log.warning("%s", mistake)

    def _dial(self) -> None:
        destination, self.shared = self._destination, [] if self.server else [str(self.where)]
        try:
            if self.server and (address := self.server.address):
                self.shared = [written((each, address[1])) for each in own_addresses(address[0])]
                destination = Invite((address,)).resolved(self._interface)
            assert destination
            self.client = Client(
                destination, self.who, cache_folder() / "assets", self._interface,
                known=self.trusted or self._known, installed=self._installed,
            )  # fmt: skip
            self.client.listener = self.recorder.hear if self.recorder else None
        except Mistake as mistake:
            self.failure = str(mistake)

    def save_clip(self, player: str, now: float) -> None:
        """Of the last seconds. Another process draws it, and `notices` says when that is done."""
        writer = self.recorder.writer if self.recorder and self.recorder.is_recording else None
        if not writer or writer.trouble:
            self.notices.add(tr("A clip needs replays to be recorded. See the settings."), now)
        elif not self.clip:
            writer.flush()
            self.clip = ClipJob(writer.path, writer.tick, player)
            self.notices.add(tr("Making a clip"), now)

    def close_scene(self) -> None:
        self.with_the_scenes.close()
        while self.scenes:
            self.scenes.popitem()[1].close()

    def close(self) -> None:
        self.close_scene()
        if self.client:
            self.client.close()
        if self.recorder:
            self.recorder.finish()
        if self.server:
            self.server.stop()
