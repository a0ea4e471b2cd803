import psutil
import pytest

from support.programs import need, wait_for
from support.screens import Desk, Spy, fight, walk_out


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def health_bar_is_shown(desk):
    return (204, 47, 66) in [colour for _, colour in desk.picture().getcolors(1 << 24)]


def test_keys_and_mouse_take_a_player_out_of_the_start_room_and_through_a_fight(tmp_path):
    spy = Spy(tmp_path)
    with Desk() as desk:
        game = desk.launch("play", "--class", "knight", "--seed", 3, **spy.environment)
        assert spy.player()["room"] == "start"
        wait_for(lambda: health_bar_is_shown(desk), "the HUD")
        desk.point(640, 200)
        spy.order('game.players[0].health = 20; game.players[0].give("base:bow")')
        desk.do("key", "3")
        wait_for(lambda: "base:potion" not in spy.player()["slots"], "the potion to be drunk")
        assert spy.player()["held"] == "base:sword"
        for weapon in ("base:bow", "base:sword"):
            desk.do("click", 4)
            wait_for(lambda weapon=weapon: spy.player()["held"] == weapon, "the wheel")
        walk_out(desk, spy)
        fight(desk, spy)
        assert spy.state()["kills"] >= 2
        desk.do("keydown", "Up", "sleep", 0.3, "key", "space", "sleep", 0.3, "keyup", "Up")
        wait_for(lambda: spy.state()["dashes"] == 1, "a dash")

        (server,) = psutil.Process(game.pid).children()
        game.kill()
        wait_for(lambda: is_gone(server), "the server to end with the window")


def test_the_first_window_fits_a_small_screen():
    with Desk(screen=(1280, 720)) as desk:
        desk.launch()
        assert desk.window_size() == (1138, 640)


def test_the_window_resizes_goes_full_screen_and_closes(tmp_path):
    need("openbox")
    spy = Spy(tmp_path)
    with Desk(screen=(1440, 900)) as desk:
        desk.start(["openbox"])
        wait_for(lambda: desk.do("get_num_desktops"), "a window manager")
        game = desk.launch("play", **spy.environment)
        assert spy.player()["alive"]
        (server,) = psutil.Process(game.pid).children()
        desk.do("windowsize", desk.window, 800, 600, "windowactivate", "--sync", desk.window)
        wait_for(lambda: desk.window_size() == (800, 600) and health_bar_is_shown(desk), "the HUD")
        for size in ((1440, 900), (800, 600)):
            desk.do("key", "F11")
            wait_for(lambda size=size: desk.window_size() == size, f"a size of {size}")
        desk.do("key", "alt+F4")
        assert game.wait(60) == 0 and is_gone(server)


@pytest.mark.parametrize(
    ("option", "said"), [("--class", "unknown class"), ("--mode", "unknown mode")]
)
def test_a_wrong_id_ends_play_with_a_line(option, said, capfd):
    with Desk() as desk:
        assert desk.launch("play", option, "nonsense").wait(120) == 1
    error = capfd.readouterr().err
    assert said in error and "Traceback" not in error


def test_the_large_map_takes_a_player_back_to_a_cleared_room(tmp_path):
    spy = Spy(tmp_path)
    with Desk() as desk:
        desk.open(tmp_path / "home", "play", "--seed", 3, "--difficulty", "easy", **spy.environment)
        desk.read("Dash past harm")
        ((x, y),) = spy.player()["doors"]
        walk_out(desk, spy)
        spy.order("game.on(api.Spawned, lambda e: e.entity.layer == 16 and e.entity.kill())")
        spy.order("[each.kill() for each in game.players[0].room.entities(api.Layer.ENEMY)]")
        desk.press("Tab")
        desk.read("To travel")
        desk.press({(0, 1): "s", (0, -1): "w", (-1, 0): "d", (1, 0): "a"}[x, y], "e")
        wait_for(lambda: spy.player()["room"] == "start", "the journey")
