"""Whatever a mod passes to the API, and whatever it defines, the run and its clients go on."""

import pytest

from support.mods import write
from support.network import Table
from torchfall import api
from torchfall.lua.api_members import members_of
from torchfall.lua.mod_folders import ModFolders
from torchfall.lua.mods import Mods

MONKEY = """
local NUMBERS = { 0, 1, -1, 2, 0.001, 3.5, 16, 90, 200, 360, 9999, 1e4, -1e4, 1e6, -1e6 }
local OTHERS = { 0/0, 1e300, math.maxinteger, "", "\\255\\0", ("long "):rep(999),
  true, false, {}, print }
local IDS = {
  thing = { "base:bat", "base:crate", "base:coin", "base:chest", "base:stairs", "odd" },
  gear = { "base:bow", "base:bomb", "wand" }, projectile = { "base:fireball", "shot" },
  status = { "base:burning", "haste" }, tile = { "base:crypt_wall", "base:forge_pit", "glass" },
  sprite = { "base:dust" }, sound = { "base:hit" }, music = { "base:hit" },
  animation = { "death", "none" }, damage_type = { "fire", "odd" }, text = { "hello" },
  kind = { "enemies" }, component = { "light" }, event = { "died", "a:b" },
}
local function any(list) return list[math.random(#list)] end
game.tile("glass", { sprite = "", face = "base:coin", layer = 7 })
game.status_effect("haste", { speed_factor = 10, prop = "base:crate", damage_per_second = 1e6 })
game.projectile("shot", { sprite = "", speed = 1e4, size = 128, bounces = 1e6, knockback = 1e4,
  mask = 65535, layer = 65535, lifetime = 0.3 })
game.weapon("wand", { sprite = "", projectile = "shot", count = 64, damage = 1e6, cooldown = 0.01 })
game.enemy("odd", { sprite = "", health = 1e6, speed = 1e4, components = {
  collider = { width = 128, height = 1, mask = 0, mass = 0.1, friction = 0 },
  hit_box = { box = { width = 256, height = 0, x = -256 } }, interactive = {} } })

local function entity()
  return any(game.players).room:entities()[math.random(20)] or any(game.players)
end
local function value(name)
  if math.random(12) == 1 then return any(OTHERS) end
  if IDS[name] then return any(IDS[name]) end
  if name == "room" then return any(game.rooms) end
  if ("locked invulnerable clockwise"):find(name) and #name > 1 then return math.random(2) == 1 end
  if ("source parent other owner"):find(name) and #name > 1 then return entity() end
  return any(NUMBERS)
end
local function try(target, member)
  if not member.parameters then
    target[member.name] = value(member.name)
    return
  end
  local named = {}
  for _, name in ipairs(member.parameters) do
    named[name] = math.random(8) > 1 and value(name) or nil
  end
  target[member.name](target, named)
end
game.on("tick", function()
  for _ = 1, 6 do
    local who = entity()
    local kind = any({ "Player", "Player", "Room", "Game" })
    local target = kind == "Room" and who.room or kind == "Game" and game or who
    local ok, problem = pcall(try, target, any(MEMBERS[kind]))
    storage.accepted = (storage.accepted or 0) + (ok and 1 or 0)
    storage.ours = storage.ours or not ok and problem:match("%aError: .*") or nil
    who:behave(function(self) pcall(try, self, any(MEMBERS.orders)) end)
  end
  for _, player in ipairs(game.players) do player:revive(50) end
end)
"""


def listed(members):
    def one(member):
        names = ", ".join(f'"{each.name}"' for each in member.parameters or ())
        parameters = "nil" if member.parameters is None else f"{{ {names} }}"
        return f'{{ name = "{member.name}", parameters = {parameters} }}'

    return "{ " + ", ".join(map(one, members)) + " }"


def members_in_lua():
    ends = "paused", "winner"  # with which the run would not go on
    groups = {"orders": [m for m in members_of(api.Entity).values() if m.hint is api.Order]}
    for kind in (api.Player, api.Room, api.Game):
        found = members_of(kind).values()
        groups[kind.__name__] = [
            m for m in found if (m.settable or m.parameters is not None) and m.name not in ends
        ]
    return "MEMBERS = { " + ", ".join(f"{k} = {listed(v)}" for k, v in groups.items()) + " }"


@pytest.mark.parametrize("seed", range(3))
def test_a_monkey_at_the_api_breaks_nothing_outside_its_mod(tmp_path, registry, seed):
    write(tmp_path, {"monkey": members_in_lua() + MONKEY})
    with (
        Mods(registry, ModFolders([tmp_path])) as mods,
        Table(registry, mods=mods, seed=seed, mode="sandbox", pace=0.002) as table,
    ):
        clients = table.join("Ada"), table.join("Ben")
        world = table.start()
        table.tick(300, move_x=60, buttons=3)
        assert table.server.run and table.world is world
        assert [client.ending for client in clients] == [None, None]
        assert [fault for fault in world.faults.all if fault.source != "monkey"] == []
        assert world.storage("monkey")["accepted"] > 100
        assert world.storage("monkey").get("ours") is None
