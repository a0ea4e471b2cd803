"""The window and its loop: read the devices, let the screen act and draw, show the frame."""

import contextlib
import functools
import logging
import time
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from torchfall.client.call import Credentials
from torchfall.client.hosting import HostedServer, ServerOptions
from torchfall.folders import data_folder
from torchfall.net.addresses import LOOPBACK, confinement
from torchfall.net.invites import Invite
from torchfall.protocol.messages import MAX_NAME, MAX_PLAYERS
from torchfall.render.audio import Audio
from torchfall.render.display import Display
from torchfall.replays.client_recorder import ClientRecorder
from torchfall.replays.folder import ReplayFolder
from torchfall.signals import stop_requests
from torchfall.text import shortened
from torchfall.translatable import tr, trn
from torchfall_launcher.input.actions import Actions
from torchfall_launcher.input.devices import Devices
from torchfall_launcher.play.server_connection import ServerConnection
from torchfall_launcher.sofa import Sofa, SofaSeat
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.backdrop import Backdrop
from torchfall_launcher.ui.canvas import Canvas
from torchfall_launcher.ui.clipboard import serve_pastes
from torchfall_launcher.ui.dialogs import Dialog, MessageDialog, YesNoDialog
from torchfall_launcher.ui.keyboard import ScreenKeyboard
from torchfall_launcher.ui.screen import Route, Screen
from torchfall_launcher.ui.widgets import Widgets
from torchfall_launcher.user.files import UserFiles
from torchfall_launcher.user.languages import translator_for
from torchfall_launcher.user.profile import Profile

log = logging.getLogger(__name__)

LONGEST_FRAME = 0.25
SAVE_SECONDS = 0.5
Routes = Mapping[Route, Callable[["App"], Screen | None]]


def _stays(dialog: Dialog) -> bool:
    """Open, when the screen under it changes."""
    return isinstance(dialog, MessageDialog) or getattr(dialog, "stays", False)


class App:
    """The window, its devices, the user's files and the connection, which all screens share.

    Dialogs lie over the screen, which goes on underneath but takes no input. `devices`, `actions`,
    `ui`, `dialogs` and `profile` are the first player's, but within another's `turn_of`.
    """

    def __init__(
        self,
        routes: Routes,
        *,
        offscreen: bool = False,
        profile: str = "",
        language: str = "",
        size: tuple[int, int] | None = None,
    ) -> None:
        """A `language` holds until the setting is changed."""
        self._routes = routes
        self.files = UserFiles(profile)
        self.settings = settings = self.files.settings
        self.display = Display(
            size or settings.window_size, offscreen=offscreen, vsync=settings.vsync
        )
        self.audio = Audio()
        self.canvas = Canvas(self.display)
        self.sofa = Sofa(Devices(self.display.window), self.canvas, settings, self.play)
        self.seat = self.sofa.first
        self.backdrop = Backdrop()
        self.connection: ServerConnection | None = None
        self.mods_folder, self.debug = "", False
        self.local_catalogs: dict[str, bytes] = {}
        """The translations of this computer's mods, which count while there is no server."""
        self.closing = contextlib.ExitStack()
        self.work = 0.0
        """How long the last frame took, the renderer's share aside."""
        self._following: Screen | Route | None = None
        self._shown = settings.window_size, False, settings.vsync
        self._saved_at = 0.0
        self._language = settings.language
        self.canvas.font.translator = translator_for(language or settings.language)
        self._show_problems()

    @property
    def devices(self) -> Devices:
        return self.seat.devices

    @property
    def actions(self) -> Actions:
        return self.seat.actions

    @property
    def ui(self) -> Widgets:
        return self.seat.ui

    @property
    def dialogs(self) -> list[tuple[Dialog, str | None]]:
        return self.seat.dialogs

    @property
    def profile(self) -> Profile:
        return (self.seat.profile or self.files.current).profile

    @contextlib.contextmanager
    def turn_of(self, seat: SofaSeat) -> Iterator[None]:
        before, self.seat = self.seat, seat
        try:
            yield
        finally:
            self.seat = before

    def _show_problems(self) -> None:
        while self.files.troubles:
            title, text = self.files.troubles.pop(0)
            log.warning("%s", text)
            self.open(MessageDialog(self.ui, title, text))

    def play(self, sound: str) -> None:
        self.audio.play(self.canvas.theme.sound(sound))

    def menu_scene(self, *, company: bool = False) -> None:
        self.audio.music(self.canvas.theme.sound("music_menu"))
        self.backdrop.draw(self.canvas, company=company)

    @property
    def interface(self) -> str:
        return confinement(self.settings.interface)

    def solo_server(self, **config: Any) -> ServerOptions:
        """The options for a server that only those at this window can join."""
        key, bind = self.profile.identity.key, confinement() or LOOPBACK
        config |= {"port": 0, "allow": [key], "announce": False, "bind": bind}
        config |= {"max_players": MAX_PLAYERS}  # a save may hold seats for friends elsewhere
        return ServerOptions({"mods_folder": self.mods_folder} | config, key, debug=self.debug)

    def connect(
        self,
        where: Invite | ServerOptions,
        passcode: str = "",
        name: str = "",
        waiting: HostedServer | None = None,
        *,
        spectates: bool = False,
    ) -> ServerConnection:
        """Join a server, or start one of our own. The loading screen then waits for it."""
        name = shortened(name or self.profile.name, MAX_NAME)
        who = Credentials(name, self.profile.identity, passcode, spectates)
        self.connection = ServerConnection(who, where, self.interface, waiting, self.mods_folder)
        if self.settings.record and not (isinstance(where, ServerOptions) and where.is_trial):
            self.connection.recorder = ClientRecorder(ReplayFolder(data_folder()))
        return self.connection

    def open(self, dialog: Dialog) -> None:
        self.dialogs.append((dialog, self.ui.focus))

    def go(self, following: Screen | Route) -> None:
        """Change the screen from a dialog, once this frame is drawn."""
        self._following = following

    def confirm_and_go(self, following: Screen | Route) -> None:
        """As `go`, but a host is first warned that the game would end for the others."""
        if not (others := self.connection.guests if self.connection else 0):
            self.go(following)
        elif not (self.dialogs and isinstance(self.dialogs[-1][0], YesNoDialog)):
            text = (
                trn(
                    "You are the host. If you leave, the game ends for one other player too.",
                    "You are the host. If you leave, the game ends for {n} other players too.",
                    others,
                )
                + " "
                + tr("A run is saved.")
            )
            end_it = functools.partial(self.go, following)
            self.open(
                YesNoDialog(self.ui, tr("End the game?"), text, (tr("Stay"), tr("End it")), end_it)
            )

    def leave(self) -> None:
        if self.connection:
            self.connection.close()
        self.connection = None
        self.actions.follow(None)
        for seat in self.sofa.further:
            self.sofa.remove(seat)

    def _apply_settings(self) -> None:
        settings, (size, full_screen, vsync) = self.settings, self._shown
        master = (settings.master_volume / 100) ** 2  # squared, so that each step sounds alike
        volumes = settings.effects_volume, settings.music_volume
        self.audio.set_volumes(*(master * (each / 100) ** 2 for each in volumes))
        self._shown = settings.window_size, settings.full_screen, settings.vsync
        if vsync != settings.vsync and self.display.window:
            if self.connection:
                self.connection.close_scene()
            self.display.reopen(vsync=settings.vsync)
            self.canvas.attach()
            self.devices.attach(self.display.window)
            full_screen = False
        if (size, full_screen) != self._shown[:2]:
            resized = None if size == settings.window_size else settings.window_size
            self.display.configure(resized, settings.full_screen)

    def _apply_language(self) -> None:
        font, session = self.canvas.font, self.connection.session if self.connection else None
        if self._language != self.settings.language:
            self._language = self.settings.language
            font.translator = translator_for(self._language)
        if session:
            font.translator.follow(session.catalog.translations, session.downloads)
        else:
            font.translator.use(self.local_catalogs)

    def _screen_for(self, following: Screen | Route) -> Screen | None:
        return self._routes[following](self) if isinstance(following, Route) else following

    def _draw_dialog(self, top: tuple[Dialog, str | None] | None) -> None:
        """Of the player whose turn it is."""
        ui, seat = self.ui, self.seat
        if top and top in seat.dialogs:
            with self.canvas.region(f"dialog {seat.place}", seat.tile):
                ui.begin(listening=True)
                self.canvas.fill(self.canvas.whole, theme.INK, 0.4 if seat.tile else 0.7)
                if not top[0].frame():
                    seat.dialogs.remove(top)
                    ui.resume(top[1])
        ui.end()
        if ui.wants_keyboard:
            self.open(ScreenKeyboard(ui))

    def _draw(self, screen: Screen, seconds: float) -> Screen | None:
        ui, tops = self.ui, {s: s.dialogs[-1] if s.dialogs else None for s in self.sofa.seats}
        for seat, top in tops.items():
            seat.ui.begin(listening=top is None)
        self.sofa.first.tile = None
        following = self._screen_for(screen.frame(seconds))
        for seat, top in tops.items():
            with self.turn_of(seat):
                self._draw_dialog(top if following is screen else None)
        if ui.pointer and self.devices.hands == "mouse":
            self.canvas.icon(self.canvas.theme["ui_cursor"], *ui.pointer)
        return following

    def step(self, screen: Screen, seconds: float) -> Screen | None:
        now = time.perf_counter()
        self.sofa.poll(now, may_join=bool(self.connection and self.connection.session))
        typed = any(len(stroke) == 1 for stroke in self.devices.strokes) and self.ui.typing
        if self.actions.pressed("fullscreen") and not (self.ui.busy or typed):
            self.settings.full_screen ^= True
        self._apply_settings()
        self._apply_language()
        self.canvas.begin(now, self.settings.ui_scale)
        following = self._draw(screen, seconds)
        self.canvas.end()
        self.audio.update(seconds)
        serve_pastes()
        if now > self._saved_at + SAVE_SECONDS:
            self._saved_at = now
            self.files.save(with_progress=not self._is_fighting())
        self._show_problems()
        self.work = time.perf_counter() - now
        if self.display.show_frame():
            self.confirm_and_go(Route.QUIT)
        if self._following:
            following, self._following = self._screen_for(self._following), None
        if following is not screen:
            for seat in self.sofa.seats:
                seat.dialogs[:] = [each for each in seat.dialogs if _stays(each[0])]
                seat.ui.focus = seat.ui.focus if seat.place and seat.dialogs else None
        return following

    def run(self, first: Screen | Route) -> None:
        screen, before = self._screen_for(first), time.perf_counter()
        with stop_requests() as stop, contextlib.closing(self):
            while screen and not stop.is_set():
                time.sleep(max(0.0, before + 1 / self.settings.frame_cap - time.perf_counter()))
                seconds, before = (now := time.perf_counter()) - before, now
                screen = self.step(screen, min(seconds, LONGEST_FRAME))

    def _is_fighting(self) -> bool:
        """Then each kill is progress, and writing it down would hold up a frame every second."""
        return bool(self.connection and any(s.is_fighting for s in self.connection.scenes.values()))

    def close(self) -> None:
        self.closing.close()
        self.files.save()
        self.leave()
        self.sofa.gamepads.close()
        self.audio.close()
        self.display.close()
        self.files.close()
