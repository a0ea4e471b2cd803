import re
import shutil

import pytest

from support.mods import write
from support.programs import ROOT, torchfall_json
from torchfall import api
from torchfall.content.data import formats_of
from torchfall.lua.sources import read_source
from torchfall_levels.progress import progress

BLOCKS = re.findall(r"```toml\n(# (\S+).*?)```", (ROOT / "docs/levels.md").read_text(), re.DOTALL)
MANUAL = {f"m/{path}": text for text, path in BLOCKS}
ROOM, SET, THINGS = MANUAL
GRID = 'grid = """\n' + "@......\n" + ".......\n" * 5 + '......>\n"""\n'


@pytest.fixture
def start(make_bench, tmp_path):
    return lambda files, mode: make_bench(mods=write(tmp_path, files), mode=mode)


@pytest.fixture
def play(modded, registry):
    return lambda files, mode: modded(files, base=registry, mode=mode)


def test_the_manuals_three_files_are_a_mod_that_can_be_won(start):
    bench = start(MANUAL, "m:trial")
    bench.player.invulnerable = True
    assert (bench.room.darkness, bench.game.current_floor_plan.id) == (0.2, "base:grotto")
    assert (bench.player.x, bench.player.y) == (9.5 * api.TILE, 5.5 * api.TILE)
    assert bench.room.tile_at(15.5 * api.TILE, 6.5 * api.TILE) == "base:grotto_pit"
    assert bench.game.find(api.Weapon, "base:sword").damage == 12
    deaths = bench.record(api.EnemyDied)
    bench.until(lambda: bench.player.coins)
    assert any(death.killer and death.killer.definition.id == "m:turret" for death in deaths)
    bench.until(lambda: progress(bench.game).level == 2)
    (way_out,) = (e for e in bench.room.entities() if e.definition.id == "levels:exit")
    assert (way_out.x, way_out.y) == (20.5 * api.TILE, 5.5 * api.TILE)
    bench.player.move_to(way_out.x, way_out.y)
    bench.until(lambda: bench.outcome)
    assert (bench.outcome, bench.game.floors_cleared) == ("won", 2)


@pytest.mark.parametrize(
    ("rules", "deed", "outcome"),
    [
        ('win = "time"\ntime_limit = 1', None, "won"),
        ('win = "exit"\ntime_limit = 1', None, "lost"),
        ('win = "exit"', "me:kill()", "lost"),
        ('win = "exit"\nlose = []', "me:kill()", None),
        ('win = "script"', 'game.plugin("levels").clear_level()', "won"),
        (
            'lives = 2\nwaves = [{ delay = 0, spawns = [{ thing = "imp", count = 2 }] }]',
            None,
            "lost",
        ),
        (
            'lives = 3\nwaves = [{ delay = 0, spawns = [{ thing = "imp", count = 2 }] }]',
            None,
            "won",
        ),
    ],
)
def test_conditions(start, rules, deed, outcome):
    files = {
        "m/rooms/r.toml": GRID + "paths.short = [[4, 4], [5, 4]]", THINGS: MANUAL[THINGS],
        "m/levels/s.toml": f'[[levels]]\nroom = "r"\n{rules}',
        "m/init.lua": f'game.chat_command("deed", {{ run = function(me) {deed or ""} end }})',
    }  # fmt: skip
    bench = start(files, "m:s")
    bench.say(bench.player, "/deed")
    bench.wait(7)
    assert bench.outcome == outcome
    assert outcome or bench.player.alive


def test_a_level_starts_again_when_its_room_changes_and_a_bad_edit_changes_nothing(play):
    game = play(MANUAL, "m:trial")
    first = game.room
    game.save({THINGS: MANUAL[THINGS].replace("health = 12", "health = 13")})
    game.run()
    game.save({ROOM: MANUAL[ROOM].replace("~~", "~Q")})
    game.run()
    assert game.room is first
    assert game.faults == ["m, rooms/yard.toml:9: column 14: the legend has no 'Q'"]
    game.save({ROOM: MANUAL[ROOM].replace("0.2", "0.9")})
    game.run()
    assert (game.room.darkness, game.faults) == (0.9, [])


def test_map_draws_a_sets_first_level(tmp_path):
    write(tmp_path, MANUAL)
    (room,) = torchfall_json("map", "--seed", 1, "--mode", "trial", "--mods", tmp_path)["rooms"]
    assert (room["type"], len(room["tiles"])) == ("level", 7 + 2 * api.BORDER)


def test_a_set_adds_levels_to_the_siege(make_bench, tmp_path):
    shutil.copytree(ROOT / "mods" / "siege", tmp_path / "siege")
    more = MANUAL[SET].replace("lives = 5", 'mode = "siege:siege"')
    write(tmp_path, MANUAL | {SET: more, "m/mod.toml": '[requires]\nsiege = ">=1"'})
    bench = make_bench(mode="siege", mods=tmp_path)
    bench.say(bench.player, "/level 4")
    bench.until(lambda: bench.game.floor == 4)
    assert progress(bench.game).levels == 5 and "lane" in bench.room.paths


def test_the_sandbox_shows_a_room_anew_as_it_is_edited(play):
    game = play(MANUAL, "base:sandbox")
    game.world.registry["chat_commands"]["base:room"].run(game.player, "yard")
    game.save({ROOM: MANUAL[ROOM].replace("0.2", "0.9")})
    game.run()
    assert game.room.darkness == 0.9


def test_authored_rooms_turn_up_among_the_generated(make_bench, tmp_path):
    write(tmp_path, MANUAL)
    benches = [make_bench(mode="crawl", mods=tmp_path, seed=seed) for seed in range(4)]
    rooms = [bench.visit(plan) for bench in benches for plan in bench.plans]
    authored = [room.plan.type for room in rooms if "lane" in room.paths]
    assert set(authored) == {"fight"} and len(authored) < len(rooms) / 2


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        (ROOM, "darkness = 0.2", "darknes = 0.2", "rooms/yard.toml:3: unknown field 'darknes'"),
        (ROOM, "..3....", "..3...", "rooms/yard.toml:10: this row has 18 tiles"),
        (ROOM, 'lane = "A123"', 'lane = "A124"', "rooms/yard.toml:20: the grid has no '4'"),
        (ROOM, "[10, 3]", "[10, 30]", "rooms/yard.toml:24: column 10, row 30 is outside"),
        (ROOM, "base:brazier", "base:brazer", "rooms/yard.toml:16: .*mean 'base:brazier'"),
        (ROOM, 'tile = "paving"', 'tile = "pavin"', "rooms/yard.toml:17: .*unknown tile"),
        (ROOM, 'tile = "paving"', 'tile = ""', "rooms/yard.toml:17: .*tile.*cannot be empty"),
        (SET, 'win = "exit"', 'win = "exits"', "levels/trial.toml:18: 'exits' is none of 'exit'"),
        (SET, '"imp"', '"imps"', "levels/trial.toml:13: .*mean 'm:imp'"),
        (
            SET,
            'path = "lane"',
            'path = "road"',
            "levels/trial.toml:13: .*no path 'road'; it has lane",
        ),
        (ROOM, "...>", "....", "levels/trial.toml:18: level 2, in m:yard: it is won at the exit"),
        (SET, "lives = 5", 'mode = "siege:siege"', "levels/trial.toml:4: .*under .requires."),
        (THINGS, "health = 12", "health = -1", "content/things.toml:4: .*health"),
        (THINGS, "components.sensor", "components.senser", "content/things.toml:9: .*'sensor'"),
        (THINGS, '"enemy"', '"enemys"', "content/things.toml:9: unknown layer"),
        (THINGS, "speed = 35", 'behaviour = "run"', "content/things.toml:5: behaviour is code"),
    ],
)
def test_a_mistake_is_named_with_its_file_and_line(modded, registry, file, old, new, message):
    game = modded(MANUAL, base=registry, mode="m:trial")
    game.save({file: MANUAL[file].replace(old, new)})
    game.run()
    assert re.search(message, game.faults[0]), game.faults


def test_files_as_people_save_them_mean_the_same(registry, tmp_path):
    def read(name, saved):
        for path, text in MANUAL.items():
            (file := tmp_path / name / path).parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(saved(text))
        source = read_source(tmp_path / name / "m", formats_of(registry.packs))
        return [each for each, _ in source.data.definitions if not isinstance(each, api.Mode)]

    clean = read("clean", str.encode)
    assert len(clean) == 4
    assert read("windows", lambda text: text.replace("\n", "\r\n").encode("utf-8-sig")) == clean
    assert read("shouted", lambda text: text.replace("name =", "Name =").encode()) == clean
