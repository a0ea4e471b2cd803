"""A server's messages, from its greeting on: read by a client, and shown by the game's screens."""

from types import SimpleNamespace
from unittest import mock

from msgspec.structs import replace

from fuzz.cases import Case, Target, clear
from fuzz.hosting import ADDRESS, Hosted, decoded, unplugged_link
from fuzz.windows_plugin import with_windows
from support.network import identity
from support.programs import ROOT
from torchfall.client.call import Credentials
from torchfall.client.checks import check_catalog, check_message, check_nodes
from torchfall.client.client import Client
from torchfall.folders import cache_folder
from torchfall.lua.mods import Mods
from torchfall.net.invites import Invite
from torchfall.net.passcode import Exchange
from torchfall.protocol import messages
from torchfall.protocol.messages import encode
from torchfall.protocol.messages.revision import KINDS
from torchfall.records.report import read_report
from torchfall.server.build_catalog import describe
from torchfall.zstandard import zstd
from torchfall_launcher.app import App
from torchfall_launcher.play.server_connection import ServerConnection
from torchfall_launcher.screens.loading import LoadingScreen
from torchfall_launcher.screens.records import TABS, RecordsDialog
from torchfall_launcher.screens.routes import ROUTES

WHO = Credentials("Ada", identity("Ada"), "secret")
NONE_INSTALLED = SimpleNamespace(find=lambda asset: None)
FRAME_SECONDS, MOST_FRAMES = 1 / 30, 6


def _unplugged_dialler(server, interface):
    finder = SimpleNamespace(address=ADDRESS, channel=0)
    return SimpleNamespace(
        link=unplugged_link([]), finder=finder, receive=int, flush=int, close=bool
    )


def _pieces(ticket, packed):
    starts = range(0, len(packed), messages.PIECE_BYTES)
    parts = [packed[at : at + messages.PIECE_BYTES] for at in starts]
    return [encode(messages.Piece(ticket, n, len(parts), part)) for n, part in enumerate(parts)]


class Visits(Target):
    """In the setting `greeting`, a case is all that is heard. In others, it follows an opening."""

    most_piled = 40

    def __init__(self, registry, folder):
        registry = with_windows(registry)
        self._registry, self._openings, self.seeds = registry, {"greeting": []}, []
        self._cache = cache_folder() / "assets"
        self._cache.mkdir(parents=True, exist_ok=True)
        for asset in (*registry["sprites"].by_number, *registry["sounds"].by_number):
            (self._cache / f"{asset.digest}{asset.suffix}").write_bytes(asset.data)
        self._app = App(ROUTES, offscreen=True)
        self._app.display.show_frame = bool  # the software renderer would take all the time
        self.catalog = describe(registry)
        self.gather_seeds(folder)

    def record(self, mode, *lines, ticks=8):
        """What Ada hears until the run starts, and from then on."""
        with Mods(self._registry) as mods, Hosted(mods, mode=mode) as hosted:
            ada, _ = hosted.join("Ada"), hosted.join("Bob")
            hosted.tick(6)
            before = len(ada.heard)
            hosted.start()
            for line in lines:
                ada.send(messages.Say(line))
            hosted.play(ticks)
            ada.send(messages.Say("/end"))
            hosted.tick()
            challenge, admitted, *lobby = ada.heard[:before]
            catalog = _pieces(0, hosted.server.content.catalog_file.packed)
            return [challenge, admitted, *catalog, *lobby], ada.heard[before:]

    def gather_seeds(self, folder):
        for mode in ("puzzles", "sandbox", "crawl"):
            opening, run = self.record(mode, "/spawn sexton", "/spawn whip", "Hello")
            ending = next(n for n, data in enumerate(run) if b"Summary" in data)
            self._openings[mode] = opening
            self.seeds.append(Case(mode, run[:ending]))
        self._openings["run"] = opening + run[:ending]
        before, shown = self.record("sandbox", "/windows modal", "/windows beside")
        first = next(n for n, data in enumerate(shown) if b"fuzz:" in data)
        last = next(n for n, data in enumerate(shown) if b"Summary" in data)
        self._openings["windows"] = before + shown[:first]
        self.seeds.append(Case("windows", shown[first:last]))
        records = folder / "records.sqlite"
        records.write_bytes((ROOT / "tests" / "samples" / "records-1.sqlite").read_bytes())
        self._openings["records"] = opening
        self._missing = min(self._registry["sprites"].by_number, key=lambda each: len(each.data))
        pieces = _pieces(1, zstd.compress(self._missing.data))
        self._openings["fetching"] = opening
        shorter = replace(self.catalog, **{k: getattr(self.catalog, k)[:-3] for k in KINDS})
        self.seeds += [
            Case("greeting", opening),
            Case("greeting", opening + run[:ending]),
            Case("crawl", opening[-2:]),
            Case("run", [encode(messages.Revision.between(shorter, self.catalog))]),
            Case("run", run[ending:]),
            Case("fetching", pieces),
            Case("records", [encode(messages.Records(read_report(records, WHO.identity.key)))]),
            Case("greeting", [
                encode(messages.Challenge(bytes(16), True)),
                encode(messages.Offer(Exchange(WHO.passcode, b"", as_server=True).offer)),
            ]),
        ]  # fmt: skip

    def screen(self, case, part):
        check_message(message := decoded(part), self.catalog)
        if isinstance(message, messages.WindowPatch):
            check_nodes(message.applied_to([]), self.catalog)
        elif isinstance(message, messages.Revision):
            check_catalog(message.applied_to(self.catalog), self.catalog)

    def messages_of(self, case):
        return case.parts

    def use(self, case):
        app, path = self._app, None
        if case.setting == "fetching":
            (path := self._cache / f"{self._missing.digest}.png").unlink()
        with mock.patch("torchfall.client.call.Dialler", _unplugged_dialler):
            app.connection = visit = ServerConnection(WHO, Invite((ADDRESS,)), "")
            visit.shared = ["127.0.0.1"]
            visit.client = client = Client(ADDRESS, WHO, self._cache, installed=NONE_INSTALLED)
            try:
                client.link.inbox += self._openings[case.setting]
                self._show(visit, case)
                return client.ending and clear(client.ending.text)
            finally:
                app.dialogs.clear()
                app.leave()
                if path:
                    path.write_bytes(self._missing.data)

    def _show(self, visit, case):
        app, client, parts = self._app, visit.client, self.messages_of(case)
        screen, at_once = LoadingScreen(app), len(parts) // MOST_FRAMES + 1
        batches = [parts[at : at + at_once] for at in range(0, len(parts), at_once)]
        for batch in ([], *batches, [], []):
            client.link.inbox += batch
            client.poll()
            if client.ending:
                return
            screen = app.step(screen, FRAME_SECONDS)
            if case.setting == "records" and not app.dialogs:
                app.open(book := RecordsDialog(app, client))
                book._tab = TABS[len(parts[0]) % len(TABS)]

    def close(self):
        self._app.close()
