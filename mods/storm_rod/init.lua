-- A weapon with its own sprites and sound. Their ids are their files' names.

local LEAP_RADIUS, LEAP_DAMAGE = 64, 6

-- Where a spark ends, it leaps to the nearest foe that it has not just struck.
local function leap(shot)
  -- `targets` has the other players too, if the host has set friendly fire.
  local layers = shot.source and shot.source.targets & ~game.Layer.PROP or game.Layer.ENEMY
  for _, foe in ipairs(shot.room:near(shot.x, shot.y, LEAP_RADIUS, layers)) do
    if foe ~= shot.source and math.abs(foe.x - shot.x) + math.abs(foe.y - shot.y) > game.TILE then
      foe:damage(LEAP_DAMAGE, "shock", { source = shot.source })
      foe:effect("base:sparkle", "zap")
      return
    end
  end
end

game.projectile("spark", {
  sprite = "spark",
  damage_type = "shock",
  speed = 280,
  lifetime = 0.7,
  light = { radius = 36, colour = "#3070a0" },
  on_end = leap,
})

game.weapon("storm_rod", {
  sprite = "storm_rod",
  description = "Its sparks leap on to a second foe.",
  projectile = "spark",
  sound = "zap",
  damage = 10,
  cooldown = 0.35,
  energy = 5,
  price = 35,
})
