"""What a real fight sends to the sound device, recorded by OpenAL Soft's own file writer."""

import numpy as np

from support.screens import Desk, Spy, fight, walk_out

LOUDEST = {"master_volume": 100, "music_volume": 100, "effects_volume": 100}
MAYHEM = """
for index in range(12):
    bomb = game.players[0].room.spawn("base:lit_bomb", 60 + 8 * index, 60)
    bomb.get(api.Strike).seconds = index / 10
"""


def test_a_fight_is_heard_and_does_not_clip(tmp_path):
    """In floating point and with no limiter, so that an overload would show."""
    recording, config, spy = tmp_path / "out.wav", tmp_path / "alsoft.conf", Spy(tmp_path)
    config.write_text(
        f"[general]\nsample-type=float32\noutput-limiter=false\n[wave]\nfile={recording}\n"
    )
    device = {"ALSOFT_CONF": str(config), "ALSOFT_DRIVERS": "wave"}
    with Desk() as desk:
        arguments = "play", "--class", "knight", "--seed", 3
        desk.open(tmp_path / "home", *arguments, settings=LOUDEST, **device, **spy.environment)
        desk.read("Floor 1/4")
        walk_out(desk, spy)
        calm = recording.stat().st_size
        spy.order(MAYHEM)
        fight(desk, spy)
    data = recording.read_bytes()
    start = data.index(b"data") + 8
    samples = np.abs(np.frombuffer(data, "<f4", (len(data) - start) // 4, start))
    music, battle = np.split(samples, [(calm - start) // 4])
    print(f"peaks: {music.max():.2f} before the fight, {battle.max():.2f} in it")
    assert 0.02 < music.max() < battle.max() < 1
