"""Shows every screen of the launcher, offscreen, with a real server. Each stop yields its name.

cd tests; python -m support.tour LANGUAGE FOLDER   saves a picture of each
"""

import itertools
import os
import shutil
import sys
import tempfile
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

from msgspec.structs import replace

from support.indexes import add_zip, mod
from support.pads import VirtualPad
from support.programs import ROOT
from support.relays import LoopbackRelay
from support.router import Router
from support.tour_window import Tour
from torchfall import api
from torchfall.content.plugins import load_content
from torchfall.engine import floors
from torchfall.folders import data_folder
from torchfall.net import port_mapping
from torchfall.net.endings import no_answer
from torchfall.net.invites import Invite
from torchfall.protocol import messages
from torchfall.replays.client_recorder import ClientRecorder
from torchfall.replays.folder import ReplayFolder
from torchfall_dungeon import offers
from torchfall_launcher.play.profile_sync import codex_key
from torchfall_launcher.screens import collection, info, invite, records, server_browser, settings
from torchfall_launcher.screens.connected import ReconnectDialog
from torchfall_launcher.screens.earned import EarnedDialog
from torchfall_launcher.screens.loading import LoadingScreen
from torchfall_launcher.screens.lobby import LobbyScreen
from torchfall_launcher.screens.play_menu import PlayMenuScreen
from torchfall_launcher.screens.prompts import PasscodePrompt
from torchfall_launcher.screens.run import RunScreen
from torchfall_launcher.screens.saves import SavesDialog
from torchfall_launcher.screens.story import StoryDialog
from torchfall_launcher.screens.title import TitleScreen
from torchfall_launcher.screens.voting import VoteDialog
from torchfall_launcher.ui.keyboard import ScreenKeyboard
from torchfall_launcher.user import servers


def menus(tour):
    app = tour.app
    tour.frames(2)
    yield "first start"
    app.profile.name = "Ada"
    tour.close()
    yield "title"
    tour.choose("profile")
    yield "profiles"
    tour.open(ScreenKeyboard(app.ui))
    yield "keyboard"
    for name, tabs in (("Settings", settings.TABS), ("Info", info.TABS)):
        tour.close()
        tour.choose(name)
        yield from tour.tabs(name, tabs)
    tour.close()
    tour.choose("Play")
    tour.screen.message = no_answer(("127.0.0.1", 1)).text
    tour.screen.browser.waited = 60
    tour.frames()
    yield "play"
    tour.choose("Host a game")
    yield "host"
    tour.open(PasscodePrompt(app, "", print))
    yield "passcode"
    tour.close()
    tour.choose("Back")
    assert not isinstance(tour.screen, PlayMenuScreen)


def lobby(tour):
    app = tour.app
    with tour.serving("Bram", "Cleo") as table:
        yield "lobby"
        catalog, client = table.clients[0].session.catalog, table.clients[0]
        heroes = [key for key in app.ui.areas if key.startswith("hero ")]
        for hero in heroes:
            tour.choose(hero)  # the card is the chosen class's, unless a locked one has the focus
            yield f"lobby {hero}"
        app.profile.unlocks = [each.id for each in catalog.unlocks if not each.price]
        for hero in heroes[5:]:
            tour.choose(hero)
            yield f"lobby open {hero}"
        tour.choose("Torches")
        for key in [key for key in app.ui.areas if key.startswith("condition ")]:
            app.ui.focus = key
            tour.frames()
            yield f"conditions {key}"
        sprites, codex = tour.screen._sprite_cache, (*catalog.synergies, *catalog.reactions)
        app.profile.met = [
            *app.profile.met,
            *(t.id for t in catalog.things),
            *map(codex_key, codex),
        ]
        tour.table, tour.screen = None, TitleScreen.__new__(TitleScreen)
        tour.screen.frame = lambda _: app.menu_scene() or tour.screen
        for tab in collection.TABS:
            tour.open(dialog := collection.CollectionDialog(app, sprites, tab))
            for index in range(len(dialog._entries())):
                app.ui.focus, dialog._chosen = "Done", index
                tour.frames()
                yield f"collection {tab}"
        for mode, part in ((m, p) for m in catalog.modes for p in ("opening", "ending")):
            tour.open(dialog := StoryDialog(app, sprites, mode, part)) if getattr(mode, part) else 0
            for dialog._page in range(len(getattr(mode, part))):
                tour.frames(seconds=30)
                yield f"story {part}"
        tour.open(EarnedDialog(app, sprites, catalog.achievements))
        yield "achievements"
        tour.open(ReconnectDialog(app, app.connection))
        yield "reconnecting"
        tour.table, tour.screen = table, LobbyScreen(app)
        tour.close()
        app.connection.solo = True
        for number, mode in enumerate(catalog.modes):
            client.send(messages.ChooseMode(number))
            tour.frames(2, ticks=3)
            tour.close()
            yield f"solo lobby {mode.id}"
        for progress in (None, 0.5):
            tour.screen = screen = LoadingScreen(app)
            screen._waited = 60
            screen.frame = lambda _, far=progress: tour.screen._draw(far) or tour.screen
            tour.frames()
            yield "loading"


def online(tour):
    """The lists of games, the invite, votes, and a spectator's view."""
    app, relay = tour.app, LoopbackRelay()
    app.profile.name = "Ada"
    with tour.serving("Bram", "Cleo") as table, Router() as router:
        table.proxies.append(relay)
        app.connection.server, app.settings.relay = (
            SimpleNamespace(error=None, stop=int),
            relay.written,
        )
        tour.frames()
        yield "host's lobby"
        with mock.patch.object(port_mapping, "SEARCH_PORT", router.port):
            tour.choose("Open to the internet", "Listed at the relay")
            session = table.clients[0].session
            tour.until(
                lambda: session.access.router == "open" and session.access.relay == "registered"
            )
        yield "invite"
        assert table.server.config.passcode and table.server.config.listed
        for router_state, relay_state in itertools.zip_longest(
            invite.ROUTER, invite.RELAY, fillvalue=""
        ):
            session.access = messages.Access(session.access.invite, router_state, relay_state)
            tour.frames(ticks=0)
            yield f"invite {router_state}"
        tour.close()
        tour.choose(f"player {table.clients[1].session.you}")
        yield "player"
        tour.open(VoteDialog(app, table.clients[0]))
        yield "call a vote"
        table.clients[1].send(messages.CallVote("mode", mode=1))
        tour.until(lambda: session.lobby.vote)
        yield "answer a vote"
        tour.close()
        tour.press("f4")
        tour.until(lambda: not session.lobby.vote)
        tour.choose("Watch")
        tour.until(lambda: session.seat.spectates)
        yield "spectator's lobby"
        table.ready(*table.clients[1:])
        table.clients[0].send(messages.Start())
        tour.until(lambda: isinstance(tour.screen, RunScreen))
        table.clients[2].send(messages.CallVote("skip"))
        tour.until(lambda: session.lobby.vote)
        yield "spectating"
        tour.press("escape")
        yield "spectator's menu"
        tour.choose("Join the run")
        tour.until(lambda: isinstance(tour.screen, LobbyScreen))
        connection, app.connection = app.connection, None
        servers.note_visit(here := Invite((table.address,)), "Den", bytes(32))
        servers.set_favourite(Invite((("127.0.0.1", 9),)), "Gone", is_favourite=True)
        tour.screen = menu = PlayMenuScreen(app)
        for tab in (server_browser.FAVOURITES, server_browser.RECENT, server_browser.LISTED):
            tour.choose(f"tab {tab}")
            if tab != server_browser.FAVOURITES:
                count = 1 + (tab == server_browser.LISTED)
                tour.until(
                    lambda n=count: sum(map(bool, menu.browser._watch.listings.values())) == n
                )
            yield f"play {tab}"
        app.profile.name = "Dov"
        tour.choose("tab Recent", f"game {here}")
        app.dialogs[-1][0]._code = table.server.config.passcode
        tour.choose("Join")
        tour.until(lambda: isinstance(tour.screen, PlayMenuScreen) and app.dialogs)
        yield "another server"
        assert len(table.server.lobby.seats) == 3 and servers.certificate_at(here) == bytes(32)
        table.server.config = table.server.lobby.config = replace(
            table.server.config, max_players=3
        )
        tour.choose("Trust it")
        tour.until(lambda: isinstance(tour.screen, PlayMenuScreen) and app.dialogs)
        yield "full"
        tour.choose("Watch")
        tour.until(lambda: isinstance(tour.screen, RunScreen))
        assert servers.certificate_at(here) == table.server.folder.certificate
        app.leave()
        app.connection, app.profile.name = connection, "Ada"


def _wares(tour, things):
    hero = tour.hero
    for thing in things:
        ware = hero.room.spawn(thing.id, hero.x + 10, hero.y)
        ware.price = 5 * isinstance(thing, api.Gear)
        tour.frames(2, ticks=4)
        yield "card" if isinstance(thing, api.Gear) else f"card {thing.id}"
        if "event" in thing.tags or thing.id == "base:anvil":
            hero.game.emit(api.Interacted(hero, ware))
            tour.frames(2, ticks=4)
            yield f"menu {thing.id}"
            hero.choose(None)
        ware.remove()


def crawl(tour):
    app, registry = tour.app, tour.registry
    with tour.serving("Bram") as table:
        world, hero = tour.start(), tour.hero
        yield "run"
        for key, name in (("escape", "run menu"), ("tab", "map"), ("f3", "figures")):
            tour.press(key)
            yield name
            tour.press(key)
        tour.press("escape")
        tour.choose("Players")
        yield "players"
        tour.close()
        tour.press("escape")
        tour.choose("Abandon")
        yield "abandon"
        tour.close()
        hero.give("base:bow")
        yield from _wares(tour, registry.all(api.Gear))
        props = registry.all(api.Prop)
        yield from _wares(tour, [p for p in props if p.get(api.Interactive) and not p.behaviour])
        offers.make(hero.room, hero.x + 12, hero.y)
        tour.frames(2, ticks=4)
        tour.press("e")
        tour.frames(2, ticks=4)
        yield "offer"
        perks = [each.id for kind in (api.Relic, api.Branch) for each in registry.all(kind)]
        for first in range(0, len(perks), 3):
            hero.show_cards(api.tr("Relics"), perks[first : first + 3], print)
            tour.frames(2, ticks=3)
            yield "offers"
        hero.choose(None)
        for relic in perks[:12]:
            hero.give(relic)
        tour.frames(2, ticks=4)
        tour.press("i")
        tour.until(lambda: "thing 4" in app.ui.areas)
        for key in [key for key in app.ui.areas if key.startswith(("thing ", "stat "))]:
            app.ui.focus = key
            tour.frames()
            yield "build"
        tour.close()
        for type in ("shop", "shrine", "fight", "exit"):
            for plan in [plan for plan in world.layout.plans.values() if plan.type == type][:1]:
                room = floors.room_at(world, plan)
                hero.enter(room, *room.doors[0].point(3))
                tour.frames(4, seconds=0.2, ticks=20)
                yield f"room {type}"
        hero.kill()
        tour.frames(3, ticks=5)
        yield "fallen"
        table.player(table.clients[1]).kill()
        tour.end()
        yield "summary"
        tour.choose("Continue")
        tour.close()
        tour.choose("Records")
        tour.frames(3, ticks=5)
        yield from tour.tabs("records", records.TABS)


def other_games(tour):
    with tour.serving(mode="siege"):
        tour.start()
        yield "siege"
        tour.press("b")
        tour.frames(2, ticks=4)
        yield "siege towers"
    with tour.serving(mode="puzzles"):
        tour.start()
        yield "puzzles"
    with tour.serving(mode="arena"):
        tour.start()
        yield "arena rules"
        tour.choose("start")
        tour.frames(3, ticks=20)
        yield "arena"
    with tour.serving("Bram", mode="skirmish") as table:
        tour.start()
        yield "skirmish"
        tour.press("u")
        for card in ("worker", "rider", "catapult", "hall"):
            tour.look_at(card)
            yield "skirmish card"
        tour.press("u")
        table.clients[0].send(messages.Say("/surrender"))
        table.until(lambda: table.clients[0].session.summary)
        tour.end()
        yield "skirmish summary"


def sofa_and_replays(tour):
    app = tour.app
    app.profile.is_named = True
    with tour.serving(solo=True) as table:
        client, recorder = table.clients[0], ClientRecorder(ReplayFolder(data_folder()))
        app.connection.recorder, client.listener = recorder, recorder.hear
        app.files.current.profile.name, pad = "Ada", VirtualPad()
        for held in (["start"], [], ["face_a"], []):
            pad.set(*held)
            tour.frames(2)
            yield "joining"
        tour.until(lambda: len(table.seats) == 2 and table.seats[1].session)
        tour.start()
        yield "shared view"
        pad.unplug()
        tour.frames(3)
        yield "unplugged"
        tour.choose("Play on without them")
        tour.frames(3, ticks=10)
        tour.hero.kill()
        tour.end()
        yield "last seconds"
    tour.choose("Replays")
    yield "replays"
    tour.choose("delete 0")
    yield "delete a replay"
    tour.choose("Keep", "keep 0")
    yield "kept"
    tour.choose("watch 0")
    yield "viewer"
    tour.choose("camera")
    yield "free camera"
    tour.choose("Back")


def mods(tour):
    app, site = tour.app, data_folder() / "site"
    app.profile.is_named = True
    tour.choose("Codex")
    tour.look_at("entry ")
    yield "codex"
    tour.close()
    tour.choose("Mods")
    tour.until(lambda: "mod arena 0" in app.ui.areas)
    for key in [key for key in app.ui.areas if key.startswith("mod ")]:
        tour.choose(key)
        yield key
    tour.choose("Done")
    app.local_catalogs = {}
    (data_folder() / "saves").mkdir(exist_ok=True)
    shutil.copy(ROOT / "tests" / "samples" / "saves-1" / "siege.save", data_folder() / "saves")
    tour.open(SavesDialog(app))
    tour.until(lambda: app.local_catalogs)
    yield "saves"
    tour.close()
    examples, app.mods_folder = app.mods_folder, str(data_folder() / "mods")
    add_zip(site, "hat"), add_zip(site, "hat", "1.1.0", requires={"wig": "^1"})
    add_zip(site, "wig"), add_zip(site, "pin", requires={"wig": "^2"})
    mod("index", site)
    tour.choose("Mods", "Get mods")
    tour.look_at("index")
    yield "indexes"
    app.settings.indexes = (str(site),)
    tour.choose("Done", "offer hat")
    yield "get mods"
    for widgets, after, name in (
        (["get"], "agree", "plan"),
        (["agree"], "OK", "installed"),
        (["OK", "Remove"], "Keep", "remove"),
        (["Keep", "offer pin", "get"], "Try again", "conflict"),
        (["Back", "Update all"], "OK", "update"),
        (["OK", "Done"], "mod hat", "installed mods"),
        (["Sets"], "set name", "no sets"),
    ):
        tour.choose(*widgets)
        tour.look_at(after)
        yield name
    tour.press("Z", "enter")
    tour.look_at("switch Z")
    yield "sets"
    tour.choose("Done", "Done")
    tour.open(SavesDialog(app))
    tour.choose("host 0")
    tour.look_at("Try again")
    yield "a save's mods"
    app.mods_folder = examples
    tour.close()


def _form(tour, name):
    """Each page of it, with each line of help."""
    first = next((key for key in tour.app.ui.areas if key.startswith("field ")), "")
    while True:
        for key in [key for key in tour.app.ui.areas if key.startswith(("field ", "tool "))]:
            tour.app.ui.focus = key
            tour.frames()
            yield name
        if "rows" not in (keys := set(tour.app.ui.areas)):
            return
        tour.look_at("rows")
        tour.press("arrow_right")
        if first in tour.app.ui.areas or keys == set(tour.app.ui.areas):
            return


def editor(tour):
    app = tour.app
    app.profile.is_named = True
    examples, app.mods_folder = app.mods_folder, str(data_folder() / "mods")
    tour.choose("Editor")
    yield "editor's mods"
    tour.choose("new mod")
    tour.press("Z", "enter")
    tour.look_at("new enemy")
    yield "editor"
    makers = [key for key in app.ui.areas if key.startswith("new ")]
    for number, key in enumerate(makers):
        tour.choose(key)
        yield f"editor {key}" if key in ("new room", "new sprite", "new other") else "editor asks"
        if key in ("new sprite", "new other"):
            tour.close()
            continue
        tour.press(*str(number), "enter")
        yield from _form(tour, f"editor {key} page")
        if "field components" in app.ui.areas:
            tour.choose("field components", "Add")
            yield "editor components"
            tour.press("escape", "escape")
        tour.press("escape")
    yield "editor's pages"
    tour.choose("back")
    yield "save first"
    tour.choose("Throw away")
    app.mods_folder = examples


PARTS = menus, lobby, online, crawl, other_games, sofa_and_replays, mods, editor


def main(language, folder, *only):
    os.environ["TORCHFALL_HOME"] = tempfile.mkdtemp()
    cache = Path(tempfile.gettempdir(), "torchfall-tour")
    tour, seen = Tour(load_content(), cache, ROOT / "mods", language), set()
    Path(folder).mkdir(exist_ok=True)
    for stop in (
        stop for part in PARTS if part.__name__ in only or not only for stop in part(tour)
    ):
        for fault in tour.faults():
            print(f"{stop}: {fault}")
        if (name := stop.replace(":", " ")) not in seen:
            seen.add(name)
            tour.render()
            tour.app.display.screenshot().save(Path(folder, f"{len(seen):03} {name}.png"))


if __name__ == "__main__":
    main(*sys.argv[1:])
