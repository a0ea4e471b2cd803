-- Run these with `torchfall mod test siege`.

local levels = game.plugin("levels")
local SIEGE = { mode = "siege" }

local function towers(room)
  local found = {}
  for _, prop in ipairs(room:entities(game.Layer.PROP)) do
    if prop:get("shooter") then
      found[#found + 1] = prop
    end
  end
  return found
end

local function choose(t, start)
  game.wait(0.05)
  for _, option in ipairs(t:options(t.player)) do
    if option:find(start, 1, true) == 1 then
      t:pick(t.player, option)
      return game.wait(0.05)
    end
  end
  error("no option begins with " .. start)
end

local function build(t, name, x, y)
  t:act(t.player, "build")
  choose(t, name)
  t:point(t.player, x, y)
  game.wait(0.05)
  return towers(t.player.room)[1]
end

game.test("a tower is built, upgraded and sold", function(t)
  local player = t.player
  local coins = player.coins
  local tower = build(t, "Repeater", player.x + game.TILE, player.y)
  assert(player.coins == coins - 30, player.coins)
  t:hold(player, { interact = true })
  choose(t, "Upgrade")
  assert(tower.definition.id == "siege:repeater_2" and player.coins == coins - 65)
  t:hold(player, { interact = true })
  choose(t, "Sell")
  assert(not tower.alive and player.coins == coins - 65 + 45, player.coins)
end, SIEGE)

game.test("no tower stands on the road, or is had without coins", function(t)
  local player = t.player
  local bend = player.room.paths.road[7]
  assert(not build(t, "Ballista", bend[1], bend[2]))
  player.coins = 5
  t:act(player, "build")
  choose(t, "Ballista")
  assert(t:heard(player):find("That costs 40 coins"))
end, SIEGE)

game.test("creeps that reach the heart take its lives", function(t)
  t.player.invulnerable = true
  t:act(t.player, "call_wave")
  repeat
    game.wait(1)
  until levels.progress().next_wave_at
  assert(t:hud(t.player):find("Wave 1/5\nLives 12"), t:hud(t.player))
end, SIEGE)

local function trial(tower, creep, distance, hits)
  local name = ("%s %s a %s at %d"):format(tower, hits and "hits" or "spares", creep, distance)
  game.test(name, function(t)
    local room, x, y = t.player.room, t.player.x - 50, t.player.y + 30
    room:spawn(tower, x, y)
    local target = room:spawn(creep, x + distance, y)
    target:behave(nil)
    game.wait(3)
    assert((target.health < target.max_health) == hits)
  end)
end

trial("ballista_1", "grunt", 100, true)
trial("repeater_1", "grunt", 100, false)
trial("repeater_1", "moth", 40, true)
trial("mortar_1", "moth", 40, false)

game.test("shells and shards splash, and shards slow", function(t)
  local room, x, y = t.player.room, t.player.x - 50, t.player.y + 30
  room:spawn("mortar_1", x, y)
  room:spawn("frost_1", x, y + 4)
  local near, far = room:spawn("ironback", x + 50, y), room:spawn("ironback", x + 56, y + 10)
  near:behave(nil)
  far:behave(nil)
  game.wait(2.8)
  assert(far.health < far.max_health - 16 and far:has("base:chilled"), far.health)
end)
