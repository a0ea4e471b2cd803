"""Replays of real runs show what their clients had, and damaged ones say so."""

import contextlib
import json
import os
import random
import time

import pytest
from PIL import Image

from support.network import Table
from support.programs import ROOT, torchfall
from torchfall import api
from torchfall.bots import Bot
from torchfall.engine.floors import room_at
from torchfall.errors import Mistake
from torchfall.protocol import messages
from torchfall.replays import format
from torchfall.replays.client_recorder import ClientRecorder
from torchfall.replays.folder import ReplayFolder
from torchfall.replays.playback import Playback, read_through
from torchfall.replays.reader import Replay
from torchfall.replays.writer import ReplayWriter

SAMPLE = ROOT / "tests" / "samples" / "replay-1.replay"
TICKS = 1300
TURN_SECONDS = 0.005  # any faster, and the server would take two seats' inputs for a flood


def state_of(session):
    view = session.view
    frame = [table.tobytes() for table in view.frame]
    hud = view.kit, view.minimap, view.relics, view.menu, view.party, dict(view.windows)
    return view.tick, view.room.data, view.own, frame, hud


def play(table, seats, note):
    """They part for fights of their own, pause, and meet at the boss. Gives the pause's tick."""
    world, bots = table.world, {each: Bot(each.session.view, each.who.name) for each in seats}
    fights = [each for each in world.room_plans if each.type == "fight"]
    boss = next(each for each in world.room_plans if each.type == "exit")
    for turn in range(TICKS):
        time.sleep(TURN_SECONDS)
        for number, (seat, bot) in enumerate(bots.items()):
            player = table.player(seat)
            if plan := {60: fights[number], 700 + 30 * number: boss}.get(turn):
                player.invulnerable = True
                player.give(world.content(api.Relic)[number].id)
                player.enter(room := room_at(world, plan), *room.doors[0].point(3))
            if turn == 810:  # an open card stays as it was sent, though its numbers are now old
                player.show_cards("Pick", [player.relics[0].id], print)
            elif turn == 820:
                player.give(player.relics[0].id)
            seat.play(bot.controls(*seat.session.prediction.position()))
        table.server.run.paused_by = "someone" if 590 < turn < 640 else None
        if table.server.run.paused_by:
            paused_at = world.tick
        table.ticks += 1
        table._relay()
        table.tick_server()
        table._relay()
        for client in table.clients:
            client.poll()
        note()
    seats[0].send(messages.Say("a secret"))
    table.tick(30)
    table.server.run.give_up()
    table.until(lambda: all(each.session.summary for each in seats))
    return paused_at


@pytest.fixture(scope="module")
def recorded(registry, asset_cache, tmp_path_factory):
    """By who has recorded it: the file, and by name and tick what the live players had.

    Ada and Ben share a screen, and Cleo and Dov another, which has a bad link.
    """
    folder, live = tmp_path_factory.mktemp("recorded"), {}
    with Table(registry, asset_cache, data=folder / "server", record=True) as table:
        ada, cleo = table.join("Ada"), table.join("Cleo", through=(proxy := table.proxy()))
        seats = ada, table.sit(ada, "Ben"), cleo, table.sit(cleo, "Dov")
        recorder = ClientRecorder(ReplayFolder(folder / "client"))

        def note(*screen):
            tick = max(each.session.view.tick for each in screen)
            for each in screen:
                if each.session.view.complete:
                    live.setdefault(each.who.name, {})[tick] = state_of(each.session)

        def hear(*heard):
            """One poll may bring both a tick's last message and the next tick."""
            recorder.hear(*heard)
            note(*seats[2:])

        def note_if_all_has_arrived():
            """A server records what it sends, which even a good link may hold back for a moment."""
            sent = [table.seat(each).subscriber for each in seats[:2]]
            ticks = [each.session.timeline.acknowledged for each in seats[:2]]
            if ticks == [max(each.sent, default=0) for each in sent] and not sent[0].link.backlog:
                note(*seats[:2])

        cleo.listener = hear
        table.start()
        proxy.loss, proxy._delay, proxy._jitter = 0.05, 0.04, 0.02
        writers = {"server": table.server.run.recorder.writer}
        paused_at = play(table, seats, note_if_all_has_arrived)
    for states in live.values():
        states.pop(paused_at, None)  # it is sent again and again, and recorded once
    for writer in (writers := writers | {"client": recorder.writer}).values():
        writer.wait()
    return {who: writer.path for who, writer in writers.items()}, live


@contextlib.contextmanager
def watching(path, name, cache=None):
    with contextlib.closing(Replay(path)) as replay:
        playback = Playback(replay, cache)
        playback.seek(replay.first_tick + 30)
        playback.follow(next(each for each in playback.tracks if each.name == name))
        yield playback


@pytest.mark.parametrize(
    ("who", "name"), [("client", "Cleo"), ("client", "Dov"), ("server", "Ada"), ("server", "Ben")]
)
def test_it_has_the_live_clients_state_at_every_tick_and_after_seeks(recorded, who, name):
    paths, live = recorded
    known = [tick for tick in live[name] if 40 < tick < max(live[name])]
    assert len(known) > TICKS // 4
    with watching(paths[who], name) as playback:
        for tick in sorted(known):
            playback.advance(tick)
            assert state_of(playback.session) == live[name][tick], tick
        for tick in random.Random(name).sample(known, 30):
            playback.seek(tick)
            assert state_of(playback.session) == live[name][tick], tick
        assert len(playback.replay.stretches) >= 4


def test_a_server_has_every_player_and_a_client_only_its_own_and_neither_the_chat(recorded):
    for who, names in (("server", ["Ada", "Ben", "Cleo", "Dov"]), ("client", ["Cleo", "Dov"])):
        with contextlib.closing(Replay(recorded[0][who])) as replay:
            report = read_through(replay)
            records = [each for n in range(len(replay.stretches)) for each in replay.records(n)[1]]
        assert (report.players, report.outcome, report.complete) == (names, "lost", True)
        assert [each["kind"] for each in report.marks] == ["boss"] + ["death"] * 4
        assert report.kills > 3 and not any(b"a secret" in data for *_, data in records)


def test_it_brings_every_sprite_and_only_the_music_that_was_heard(recorded, tmp_path):
    with watching(recorded[0]["client"], "Cleo", tmp_path) as playback:
        session, catalog = playback.session, playback.session.catalog
        stored = {each.id for each in catalog.sounds if session.asset(each)}
        assert all(map(session.asset, catalog.sprites))
        assert catalog.sounds[session.view.room.data.music].id in stored
        assert "base:hit" in stored and "base:music_abyss" not in stored


@pytest.mark.parametrize("padding", [b"", bytes(4096)], ids=["cut", "cut and zeroed"])
def test_one_that_a_crash_has_cut_off_plays_up_to_the_cut(recorded, tmp_path, padding):
    with contextlib.closing(Replay(path := recorded[0]["client"])) as whole:
        third, last_tick = whole._stretches[2], whole.stretches[2].last_tick
    end = third.start + third.length + (0 if padding else 5000)
    (cut := tmp_path / "cut.replay").write_bytes(path.read_bytes()[:end] + padding)
    with contextlib.closing(Replay(cut)) as replay:
        report = read_through(replay)
    assert (report.ticks, report.outcome, report.complete) == (last_tick, "unfinished", False)
    assert report.kills > 0


def test_no_changed_byte_goes_unnoticed_or_unexplained(tmp_path):
    data, path, dice = SAMPLE.read_bytes(), tmp_path / "odd.replay", random.Random(1)
    for at in [*range(0, 100, 5), *dice.sample(range(len(data)), 20)]:
        path.write_bytes(data[:at] + bytes([data[at] ^ 0x55]) + data[at + 1 :])
        refusal = pytest.raises(Mistake, match=r"odd\.replay is (damaged|not a|of a newer)")
        with refusal, contextlib.closing(Replay(path)) as replay:
            read_through(replay)


def test_the_oldest_go_to_keep_the_budget_and_kept_ones_never(tmp_path):
    folder, paths = ReplayFolder(tmp_path, budget=250), []
    for age in range(5):
        with folder.new_file() as file:
            file.write(bytes(100))
        os.utime(file.name, (age, age))
        paths.append(
            folder.keep(folder.recent / file.name) if age == 0 else folder.recent / file.name
        )
    folder.prune()
    assert folder.files() == [paths[4], paths[3], paths[0]]


def test_a_file_that_is_too_large_ends_with_its_last_whole_block(tmp_path):
    writer = ReplayWriter((tmp_path / "a.replay").open("xb"), "Crawl", bytes, most_bytes=200)
    writer.begin({format.Track(0, 0, "Ada"): [random.Random(1).randbytes(500)]})
    writer.close(format.Ending(0, "lost", 0))
    writer.wait()
    assert "as large as one may be" in writer.trouble and writer.path.stat().st_size < 200


def test_a_simulation_is_recorded_unchanged_and_drawn_without_its_mod(tmp_path):
    (mods := tmp_path / "mods").mkdir()
    (mods / "blob.lua").write_text("""
        game.enemy("blob", { sprite = "base:slime", health = 5 })
        game.on("run_started", function()
          local player = game.players[1]
          player.room:spawn("blob", player.x + 40, player.y)
        end)
    """)
    run = "simulate", "--seed=1", "--ticks=400", "--json", "--mods", mods
    path, png, gif = (tmp_path / name for name in ("é.replay", "still.png", "clip.GIF"))
    result = json.loads(torchfall(*run, "--record", path).stdout)
    assert result == json.loads(torchfall(*run).stdout) and result["kills"]
    flags = "--png", png, "--at=2", "--clip", gif, "--from=1", "--to=2", "--json"
    report = json.loads(
        torchfall("replay", path, *flags, TORCHFALL_HOME=str(tmp_path / "new")).stdout
    )
    assert all(report[name] == result[name] for name in ("ticks", "outcome", "kills"))
    with Image.open(png) as still, Image.open(gif) as clip:
        assert (still.size, clip.size, clip.n_frames) == ((1280, 720), (480, 270), 20)
        assert len(still.getcolors(1 << 20)) > 500
        for left, top in ((0, 0), (240, 0), (0, 135), (240, 135)):
            assert len(clip.crop((left, top, left + 240, top + 135)).getcolors()) > 10
    refusal = torchfall("replay", png, "--json")
    assert (refusal.returncode, refusal.stderr) == (
        1,
        "torchfall: still.png is not a replay of Torchfall.\n",
    )
