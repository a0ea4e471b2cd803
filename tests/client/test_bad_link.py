import numpy as np

from support.lossy import WEATHER, walk
from torchfall.client import call, installed


def test_play_is_smooth_and_exact_through_delay_jitter_reordering_and_loss(registry):
    result = walk(registry, seconds=20)
    assert 0.03 < result.lost < 0.07 and result.overtaken > 50, "the link was as bad as meant"
    assert result.late_steps == 0
    assert len(result.corrections) > 200 and np.percentile(result.corrections, 99) < 1
    assert result.outcomes == (result.pressed,) * 4 == (10,) * 4


def test_the_assets_and_a_passcode_get_through_a_bad_link(lay_table, tmp_path, monkeypatch):
    monkeypatch.delitem(installed.PLACES, "sprites")
    table = lay_table(tmp_path, passcode="secret")
    table.join("Ada", "secret", through=table.proxy(**WEATHER))
    sprites = table.server.content.registry["sprites"].by_number
    assert {each.digest for each in sprites} <= {path.stem for path in tmp_path.iterdir()}


def test_a_handshake_that_stalls_is_begun_again(table, monkeypatch):
    monkeypatch.setattr(call, "HANDSHAKE_SECONDS", 0.5)
    client = table.dial(through=(proxy := table.proxy(loss=1)))
    first = client.link
    table.until(lambda: client.link is not first)
    proxy.loss = 0
    assert table.settle(client) is None and not first.connected


def test_a_path_of_1280_bytes_carries_the_handshake_and_the_game(lay_table):
    table = lay_table(passcode="secret")
    client = table.join("Ada", "secret", through=(proxy := table.proxy(mtu=1280)))
    table.start()
    for dx in range(150):
        table.player(client).room.spawn("base:slime", 100 + dx, 100)
    table.until(lambda: len(client.session.view.frame.actors) > 150)
    assert proxy.lost == 0
