-- An enemy that minds its own path: a square of five tiles, with a stone on every seventh tile.

local SIDES = { { 1, 0 }, { 0, -1 }, { -1, 0 }, { 0, 1 } } -- right, down, left, up
local TILES_A_SIDE, TILES_A_STONE = 5, 7

game.projectile("stone", { sprite = "stone", damage = 10, damage_type = "crush", speed = 120 })

local function patrol(self)
  -- `data` outlives a reload, so the ferret goes on from where it was.
  local walk = self.data
  walk.tiles, walk.x, walk.y = walk.tiles or 0, walk.x or self.x, walk.y or self.y
  while true do
    local side = SIDES[walk.tiles // TILES_A_SIDE % #SIDES + 1]
    local x, y = walk.x + side[1] * game.TILE, walk.y + side[2] * game.TILE
    self:walk_to(x, y, { seconds = 1 })
    walk.tiles, walk.x, walk.y = walk.tiles + 1, x, y
    if walk.tiles % TILES_A_STONE == 0 then
      self:shoot("stone", 45 * math.random(0, 7))
      self:effect({ sound = "base:swing" })
      self:wait(0.4, { animation = "attack" })
    end
  end
end

game.enemy("ferret", {
  sprite = "ferret",
  description = "Runs in a square, and throws stones.",
  health = 22,
  speed = 64,
  touch_damage = 15,
  weak_to = "slash",
  behaviour = patrol,
  components = { hit_box = { box = { width = 22, height = 12, y = 3 } } },
})
