"""The settings dialog. It only changes values; the app applies and saves them as they change."""

from torchfall.errors import Mistake
from torchfall.net.addresses import LOOPBACK, confinement, own_addresses
from torchfall.text import plain
from torchfall.translatable import tr
from torchfall_launcher.app import App
from torchfall_launcher.screens.mod_indexes import IndexesPage
from torchfall_launcher.screens.rebinding import RebindingPage
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import LEAST_HEIGHT, LEAST_WIDTH, LEFT, RIGHT, Rect
from torchfall_launcher.ui.clipboard import copy
from torchfall_launcher.ui.dialogs import foot
from torchfall_launcher.ui.form import Form
from torchfall_launcher.ui.widgets import ROW
from torchfall_launcher.user.languages import NAMES, catalog_files

TABS = tr("Sound"), tr("Display"), tr("Controls"), tr("Game"), tr("Network"), tr("Mods")
WINDOW_SIZES = (960, 540), (1280, 720), (1600, 900), (1920, 1080), (2560, 1440), (3840, 2160)
DEAD_ZONES = range(0, 65, 5)
FRAME_CAPS = 30, 60, 90, 120, 144, 165, 240, 360, 1000


def _scale_name(scale: int) -> str:
    return f"\u00d7{scale}" if scale else tr("As large as fits")


def _language_name(code: str) -> str:
    return NAMES.get(code, code) or tr("As the system")


class SettingsDialog:
    """The settings for sound, display, controls and network, in tabs."""

    def __init__(self, app: App) -> None:
        self._app, self._tab = app, TABS[0]
        self._rebinding, self._indexes = RebindingPage(app), IndexesPage(app)
        self._port, self._copied = str(app.settings.port), ""
        self._languages = ["", *catalog_files()]
        self._interfaces = list(dict.fromkeys(("", *own_addresses(), LOOPBACK)))

    def frame(self) -> bool:
        ui = self._app.ui
        self._rebinding.listen()
        area = ui.dialog(tr("Settings"), 560, 348)
        self._tab = ui.tabs(TABS, self._tab, Rect(area.x, area.y - 4, area.width + 2, ROW))
        body = Rect(area.x, area.y + 28, area.width, area.height - 28)
        if self._tab == "Controls":
            self._rebinding.draw(body)
        elif self._tab == "Mods":
            self._indexes.draw(body)
        else:
            pages = {
                tr("Sound"): self._sound,
                tr("Display"): self._display,
                tr("Game"): self._game,
                tr("Network"): self._network,
            }
            pages[self._tab](Form(ui, body, 220))
        return not (ui.button(tr("Done"), foot(area, RIGHT)) or ui.back)

    def _sound(self, form: Form) -> None:
        settings = self._app.settings
        settings.master_volume = form.slider(tr("Master volume"), settings.master_volume)
        settings.music_volume = form.slider(tr("Music"), settings.music_volume)
        settings.effects_volume = form.slider(tr("Effects"), settings.effects_volume)
        if not self._app.audio.working:
            form.note(tr("No sound device was found."))

    def _display(self, form: Form) -> None:
        settings, display = self._app.settings, self._app.display
        settings.language = form.stepper(
            tr("Language"), self._languages, settings.language, _language_name
        )
        sizes = [size for size in WINDOW_SIZES if display.has_room_for(size)] or [WINDOW_SIZES[0]]
        settings.window_size = form.stepper(
            tr("Window size"),
            sizes,
            settings.window_size,
            lambda size: "{} \u00d7 {}".format(*size),
        )
        settings.full_screen = form.toggle(tr("Full screen"), settings.full_screen)
        largest = min(display.size[0] // LEAST_WIDTH, display.size[1] // LEAST_HEIGHT)
        scales = range(max(1, largest) + 1)
        settings.ui_scale = form.stepper(
            tr("Interface scale"), scales, settings.ui_scale, _scale_name
        )
        settings.whole_pixels = form.toggle(tr("Whole-number scaling"), settings.whole_pixels)
        settings.vsync = form.toggle(tr("Vsync"), settings.vsync)
        settings.frame_cap = form.stepper(
            tr("Frame cap"),
            FRAME_CAPS,
            settings.frame_cap,
            lambda cap: tr("{count} a second", count=cap),
        )
        settings.shake = form.slider(tr("Screen shake"), settings.shake)
        settings.flashes = form.toggle(tr("Flashes"), settings.flashes)

    def _game(self, form: Form) -> None:
        app, settings = self._app, self._app.settings
        settings.aim_assist = form.toggle(tr("Aim assist"), settings.aim_assist)
        settings.dead_zone = form.stepper(
            tr("Sticks' dead zone"), DEAD_ZONES, settings.dead_zone, "{}%".format
        )
        before, settings.rumble = settings.rumble, form.slider(tr("Rumble"), settings.rumble)
        if before != settings.rumble and app.devices.pad:
            app.devices.pad.rumble(settings.rumble / 100, 0.2)
        settings.record = form.toggle(tr("Record replays"), settings.record)
        names = ", ".join(plain(pad.name) for pad in app.sofa.pads)
        form.note(tr("Gamepads: {names}", names=names) if names else tr("No gamepad was found."))

    def _network(self, form: Form) -> None:
        app, settings = self._app, self._app.settings
        self._port, port = form.port(self._port)
        settings.port = port or settings.port
        settings.interface = form.stepper(
            tr("Network interface"),
            self._interfaces,
            settings.interface,
            lambda ip: ip or tr("All of them"),
        )
        form.note(
            tr(
                "The UDP port is for games that you host. One interface confines hosting, joining"
                " and the list of games to one of this computer's addresses."
            )
        )
        if not port:
            form.note(tr("A port is from 1 to 65535."), theme.RED)
        if confinement():
            form.note(
                tr(
                    "TORCHFALL_INTERFACE overrides the interface with {address}.",
                    address=confinement(),
                )
            )
        form.note(tr("A server's host needs your key to invite you, or to make you an admin:"))
        key = app.profile.identity.key
        form.y += 6
        app.canvas.label(
            key, Rect(form.left, form.y, form.right - form.left - 108, ROW), align=LEFT
        )
        if app.ui.button(
            tr("Copy"), form.row("")._replace(x=form.right - 100, width=100), key="Copy key"
        ):
            try:
                copy(key)
                self._copied = tr("Your key is copied.")
            except Mistake as mistake:
                self._copied = str(mistake)
        form.note(self._copied, theme.GOLD)
