import msgspec
import pytest

from support.programs import torchfall_json
from torchfall import api
from torchfall.bots.navigation import Navigation
from torchfall.client.view import RoomView
from torchfall.lua.mods import Mods
from torchfall.server import observe
from torchfall.server.build_catalog import describe
from torchfall.simulation import Simulation


@pytest.mark.parametrize(("seed", "players", "floors"), [(3, 1, 4), (4, 1, 1), (1, 4, 2)])
def test_invulnerable_bots_win(registry, seed, players, floors):
    simulation = Simulation(Mods(registry), seed, players=players, floors=floors, invulnerable=True)
    taken, dashes, travels, places = [], [], [], {}

    def note_travel(event):
        place = event.room.plan
        left = places.get(event.player, place)
        if abs(left.x - place.x) + abs(left.y - place.y) > 1 and place.type != "start":
            travels.append(place)
        places[event.player] = place

    simulation.world.on(api.RoomEntered, note_travel)
    simulation.world.on(api.Taken, taken.append)
    simulation.world.on(api.Dashed, dashes.append)
    result = simulation.run()
    assert (result.outcome, result.floors_cleared, result.faults) == ("won", floors, [])
    assert any(isinstance(each.entity.definition, api.Gear) for each in taken)
    assert floors == 1 or dashes
    assert len(set(result.layouts)) == len(result.layouts) == len(result.met["aims"])
    assert floors < 4 or (len(set(result.met["aims"])) == 6 and result.met["events"] and travels)
    assert players == 1 or any(each.paid for each in taken)


def test_a_bot_goes_to_a_dead_friend_who_flares_and_revives_them(registry):
    simulation = Simulation(Mods(registry), 1, players=2, invulnerable=True)
    simulation.run(60)
    dead = simulation.world.players[0]
    dead.kill()
    assert simulation.run(900).met["revived"] == [dead.definition.id]
    assert "base:flared_at" in dead.data


def test_a_seed_gives_the_same_state_in_another_process(registry, tmp_path):
    here = Simulation(Mods(registry), 7, players=2).run(3000)
    there = torchfall_json(
        "simulate",
        "--seed",
        7,
        "--players",
        2,
        "--ticks",
        3000,
        "--mods",
        tmp_path,
        PYTHONHASHSEED="99",
    )
    assert there == {
        "outcome": "timeout", "ticks": 3000, "floors_cleared": 0, "kills": here.kills,
        "state_hash": here.state_hash, "faults": [], "winner": "", "floors": ["base:crypt"],
        "bosses": [], "rooms": here.rooms, "layouts": here.layouts, "met": here.met,
        "players": msgspec.to_builtins(here.players),
    }  # fmt: skip
    assert (
        here.kills
        and Simulation(Mods(registry), 8, players=2).run(3000).state_hash != here.state_hash
    )


def test_a_bot_gets_round_a_corner_at_which_a_whirlpool_holds_it(arena):
    arena.room.paint("wall", api.rectangle(8, 6, 5, 1))
    arena.room.spawn("base:whirlpool", 200, 136)
    arena.player.move_to(212.6, 116)
    legs, room = (
        Navigation(),
        RoomView(observe.room_data(arena.room), describe(arena.world.registry)),
    )
    for _ in range(180):
        way = 100 * legs.towards(room, complex(arena.player.x, arena.player.y), 232 + 40j)
        arena.run(move_x=round(way.real), move_y=round(way.imag))
    assert arena.player.y < 90
