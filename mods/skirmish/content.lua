-- The definitions: each kind once for each side, what they shoot, the marks, and the ground.

local kinds, sides, units = require("kinds"), require("sides"), require("units")

local TILE, Layer = game.TILE, game.Layer
local MARK_SECONDS = 0.45

local function define_unit(id, kind)
  local size = kind.from == "stable" and 14 or 10
  game.enemy(id, {
    name = kind.name, description = kind.about, sprite = id, tags = {}, behaviour = units.obey,
    health = kind.health, speed = kind.speed, touch_damage = 0,
    weak_to = kind.weak_to, resists = kind.resists,
    hurt_sound = "clash", death_sound = kind.id == "catapult" and "base:crack" or "fall",
    components = {
      sight = { radius = kind.sight },
      -- Workers pass through each other, so that they never jam at a mine.
      collider = { width = size, height = 8, mask = Layer.TERRAIN | (kind.is_soldier and Layer.ENEMY or 0) },
    },
  })
end

local function define_building(id, kind)
  local width, height = kind.columns * TILE, kind.rows * TILE
  game.prop(id, {
    name = kind.name, description = kind.about, sprite = id, health = kind.health,
    weak_to = "boulder", resists = "arrow", hurt_sound = "knock", death_sound = "collapse",
    components = {
      sight = { radius = kind.sight },
      obstacle = { columns = kind.columns, rows = kind.rows },
      hit_box = { box = { width = width, height = height, y = (height - TILE) / 2 } },
      light = { radius = width + 20, colour = "#504028", flicker = 0.05 },
      sensor = kind.range and { reach = kind.range, mask = Layer.ENEMY },
    },
  })
end

for _, team in ipairs(sides.TEAMS) do
  for _, kind in ipairs(kinds.UNITS) do
    define_unit(sides.thing(team, kind), kind)
  end
  for _, kind in ipairs(kinds.BUILDINGS) do
    define_building(sides.thing(team, kind), kind)
  end
end

local mine = kinds.by_id.mine
game.prop("mine", {
  name = mine.name, description = mine.about, sprite = "mine",
  components = {
    obstacle = { columns = mine.columns, rows = mine.rows },
    light = { radius = 56, colour = "#806020" },
    interactive = { verb = "Dig", optional = true }, -- what can be used is gold on the overview
  },
})

-- With no WALL in their masks, these fly over hedges. To a unit, PLAYER means its foes.
game.projectile("arrow", {
  sprite = "arrow", damage_type = "arrow", speed = 240, lifetime = 0.45, size = 6, knockback = 0,
  mask = Layer.PLAYER,
})
game.projectile("boulder", {
  sprite = "boulder", damage_type = "boulder", speed = 150, lifetime = 0.9, size = 6, splash = 14,
  knockback = 50, mask = Layer.PLAYER, end_effect = "base:dust", end_sound = "base:thump",
})
game.projectile("tower_bolt", {
  sprite = "arrow", damage = 13, speed = 260, lifetime = 0.5, size = 6, knockback = 0,
})

for _, id in ipairs({ "ring", "ring_wide", "ring_building", "flag" }) do
  game.prop(id, { sprite = id, flat = id ~= "flag" })
end
for _, id in ipairs({ "mark_move", "mark_attack" }) do
  game.prop(id, { sprite = id, behaviour = function(self)
    self:wait(MARK_SECONDS)
    self:remove()
  end })
end

game.tile("grass", { sprite = "grass" })
game.tile("track", { sprite = "track" })

-- A map is any room of the type `skirmish`, with the paths `Blue` and `Red` where the halls stand.
game.floor_plan("field", {
  name = "The Field", mode = "skirmish", ambient = "#e0e4e8", music = "base:music_garden",
  ground = "grass", paving = "track", wall = "base:garden_wall", pit = "base:grotto_pit",
  plan = function()
    return { { x = 0, y = 0, type = "skirmish", doors = 0 } }
  end,
})
