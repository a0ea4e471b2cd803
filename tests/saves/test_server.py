"""Real servers save their runs, and go on with them."""

import errno
import gzip
import os
import shutil

import msgpack
import pytest

from support.network import heard, identity, key
from support.programs import free_port, serving, torchfall, wait_for
from torchfall import VERSION
from torchfall.client.call import Credentials
from torchfall.client.client import Client
from torchfall.errors import Mistake
from torchfall.protocol import messages
from torchfall.records.database import records_path
from torchfall.records.report import read_report
from torchfall.saves.files import read_save
from torchfall.server import autosaver, runs


def on_disk(table):
    table.server.autosaver.wait()
    return table.server.autosaver.saves.files()


def started(lay_table, data, *names):
    table = lay_table(data=data)
    clients = [table.join(name) for name in names or ["Ada"]]
    table.start()
    table.tick(autosaver.NEW_FLOOR_TICKS + 1)
    return table, clients


@pytest.fixture
def save(lay_table, tmp_path):
    """Of Ada and Bob on floor 2, where Ada has 7 coins. The one before is of floor 1."""
    table, (ada, _) = started(lay_table, tmp_path, "Ada", "Bob")
    table.world.open_floor(2)
    table.player(ada).coins = 7
    table.tick(autosaver.NEW_FLOOR_TICKS + 2)
    table.server.autosaver.wait()
    table.server.autosaver.saves.release()  # as if that server had been killed
    return on_disk(table)[0]


def test_it_saves_each_floor_each_minute_and_a_stop_and_deletes_a_finished_run(lay_table, tmp_path):
    table, (ada,) = started(lay_table, tmp_path)
    (path,) = on_disk(table)
    table.world.tick += 60 * 55
    table.tick()
    assert read_save(on_disk(table)[0]).header.tick == table.world.tick
    table.tick(5)
    runs.save(table.server)
    assert read_save(on_disk(table)[0]).header.tick == table.world.tick
    table.player(ada).kill()
    table.until(lambda: ada.session.summary)
    assert on_disk(table) == [] and not list(path.parent.iterdir())


def test_a_friend_hosts_the_one_file_and_each_gets_their_character(lay_table, save, tmp_path):
    copy = shutil.copy(save, tmp_path / "от Ады.save")
    table = lay_table(data=tmp_path / "bob")
    runs.resume(table.server, copy)
    tick = table.world.tick
    table.tick(10)
    assert table.world.tick == tick
    bob = table.join("Bob")
    table.until(lambda: bob.session.view.complete and table.world.tick > tick + 20)
    assert [player.name for player in table.world.players] == ["Bob"]
    ada = table.join("Ada the Second", key_of="Ada")
    table.until(lambda: ada.session.view.complete)
    assert (ada.session.view.coins, ada.session.view.minimap.floor) == (7, 2)
    assert len(on_disk(table)) == 1 and copy.read_bytes() == save.read_bytes()


def test_a_run_that_its_party_left_is_offered_in_the_lobby(lay_table, tmp_path):
    table, (ada,) = started(lay_table, tmp_path)
    table.tick(30, move_x=100)
    x = table.player(ada).x
    table.leave(ada)
    table.until(lambda: not table.server.run and table.server.autosaver.offer)
    runs.resume_if_interrupted(table.server)
    assert not table.server.run
    ada = table.join()
    table.until(lambda: ada.session.lobby.saved == "Crawl, Normal, floor 1")
    ada.send(messages.Resume())
    table.until(lambda: ada.session.view.complete)
    assert table.player(ada).x == pytest.approx(x, abs=4)


def test_one_who_was_dead_waits_for_the_living_and_does_not_lose_the_run(lay_table, tmp_path):
    table, (ada, _) = started(lay_table, tmp_path, "Ada", "Bob")
    table.player(ada).kill()
    table.tick()
    runs.save(table.server)
    path, table = on_disk(table)[0], lay_table(data=tmp_path / "other")
    runs.resume(table.server, path)
    table.join("Ada")
    table.skipped += runs.DORMANT_SECONDS / 2
    table.tick(10)
    assert table.server.run.paused and not table.world.outcome
    table.join("Bob")
    table.until(lambda: not table.server.run.paused)


def test_a_stranger_who_falls_cannot_lose_the_run_of_those_who_are_not_back(
    lay_table, save, tmp_path
):
    table = lay_table(data=tmp_path)
    runs.resume_if_interrupted(table.server)
    cy = table.join("Cy")
    cy.send(messages.Choose(cy.session.seat.hero, True))
    table.until(lambda: cy.session.view.complete)
    table.player(cy).kill()
    table.skipped += 61
    table.until(lambda: cy.session.summary)
    assert on_disk(table) == [save] and read_save(save).header.floor == 2


def test_the_last_one_alive_who_leaves_takes_a_fallen_friend_to_the_lobby_and_the_run_stays(
    lay_table, tmp_path
):
    table, (ada, bob) = started(lay_table, tmp_path, "Ada", "Bob")
    table.player(bob).kill()
    table.leave(ada)
    table.until(lambda: bob.session.lobby.saved)
    assert not table.server.run and len(on_disk(table)) == 1


def test_an_older_copy_is_saved_beside_the_newer_and_leaves_its_record_alone(
    lay_table, save, tmp_path
):
    newer, table = save.read_bytes(), lay_table(data=tmp_path)
    runs.resume(table.server, shutil.copy(f"{save}.before", tmp_path / "backup.save"))
    runs.save(table.server)
    assert len(on_disk(table)) == 2 and save.read_bytes() == newer
    assert read_report(records_path(tmp_path), key("Ada")).totals["runs"] == 1
    assert (
        read_report(records_path(tmp_path), key("Ada")).history[0].seconds
        == read_save(save).header.tick / 60
    )


@pytest.mark.parametrize(
    "damage", [lambda data: data[:-9], lambda data: b"", lambda data: data[:99] + b"?" + data[100:]]
)
def test_a_damaged_save_is_set_aside_and_the_one_before_offered(lay_table, save, tmp_path, damage):
    save.write_bytes(damaged := damage(save.read_bytes()))
    table = lay_table(data=tmp_path)
    ada = table.join()
    table.until(lambda: heard(ada))
    assert ada.session.lobby.saved.endswith("floor 1")
    assert [each.read_bytes() for each in save.parent.glob("*.damaged-1.save")] == [damaged]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda plain: plain.update(version=2, rooms="new"), f"needs Torchfall {VERSION} or newer"),
        (lambda plain: plain["header"].update(game="7.0"), "needs Torchfall 7.0 or newer"),
        (lambda plain: plain["header"]["needs"].append("ferret"), "it needs ferret: install"),
        (lambda plain: plain["entities"][0].update(x=float("nan")), "x must be a number"),
        (lambda plain: plain["entities"][0].update(room=99), "names a room"),
    ],
)
def test_one_that_cannot_be_resumed_says_why_and_is_untouched(
    lay_table, save, tmp_path, change, message
):
    change(plain := msgpack.unpackb(gzip.decompress(save.read_bytes()), strict_map_key=False))
    save.write_bytes(written := gzip.compress(msgpack.packb(plain)))
    table, _ = started(lay_table, tmp_path)
    runs.finish(table.server, "a test")
    with pytest.raises(Mistake, match=message):
        runs.resume(table.server, save)
    assert len(on_disk(table)) == 2 and save.read_bytes() == written


@pytest.mark.parametrize("number", [errno.ENOSPC, errno.EROFS])
def test_a_disk_that_takes_nothing_is_told_once_and_the_last_save_stays(
    lay_table, tmp_path, monkeypatch, number
):
    def refuse(descriptor):
        raise OSError(number, os.strerror(number))

    table = lay_table(data=tmp_path, host="Ada")
    ada = table.join()
    table.start()
    table.tick(10)
    (path,), good = on_disk(table), on_disk(table)[0].read_bytes()
    monkeypatch.setattr(os, "fsync", refuse)
    for _ in range(3):
        runs.save(table.server)
    on_disk(table)
    table.tick(8)
    told = [line for line in heard(ada) if "saved" in line]
    assert told == [f"The run is not saved in {path.parent}: {os.strerror(number)}."]
    assert path.read_bytes() == good and not list(path.parent.glob("*.part"))


def test_a_dedicated_server_that_is_killed_goes_on_by_itself(tmp_path):
    home, port = {"TORCHFALL_HOME": str(tmp_path)}, free_port()

    def until(condition):
        return wait_for(lambda: ada.poll() or condition(), "the server")

    with serving(tmp_path, "--port", port, **home) as server:
        ada = Client(server.address, Credentials("Ada", identity("Ada"), ""), None)
        until(lambda: ada.session and ada.session.seat)
        ada.send(messages.Choose(ada.session.seat.hero, True))
        ada.send(messages.Start())
        entity = until(lambda: ada.session.view.own).entity
        until(lambda: list(tmp_path.rglob("*.save")))
        before = ada.session
        server.process.kill()
    with serving(tmp_path, "--port", port, **home) as server:
        until(lambda: ada.session is not before and ada.session.view.complete)
        assert ada.session.view.own.entity == entity and "A run is resumed" in server.said()
    ada.close()
    missing = torchfall("serve", "--port", 0, "--resume", tmp_path / "none.save", **home)
    assert (
        missing.returncode == 1
        and "none.save cannot be resumed, as it cannot be read" in missing.stderr
    )
