-- A boss as a behaviour tree. Each leaf is an ordinary behaviour; the tree at the end joins them.

local tr = game.tr

local function is_near(self)
  local player = self:nearest_player()
  return player ~= nil and self:distance_to(player) < 60
end

local function is_cracked(self)
  return self.health < self.max_health / 2
end

local function slam(self)
  self:telegraph(0.6)
  self:wait(0.1, { animation = "attack" })
  self.room:effect(self.x, self.y, "base:shockwave", "base:slam", { shake = 6 })
  self.room:blast(self.x, self.y, 44, 20, "crush", { source = self, knockback = 260 })
  self:wait(0.8)
end

local function volley(self)
  self:telegraph(0.5, { animation = "cast" })
  self:shoot("base:orb", self:angle_to_player(), { count = 5, spread = 70 })
  self:chase({ seconds = 2, within = 50 })
end

local function crack(self)
  if not self.data.cracked then -- kept in `data`, so that a reload does not repeat it
    self.data.cracked = true
    self.speed = self.speed * 1.5
    self:effect("base:frost_ring", "base:roar", { shake = 7 })
    game.announce("", tr("The Warden's core cracks open"))
    self:wait(1, { animation = "cast" })
  end
end

local function rings(self)
  self:telegraph(0.5, { animation = "cast" })
  for ring = 1, 3 do
    self:shoot("base:bolt", 10 * ring, { count = 18, spread = 360 })
    self:effect({ sound = "base:enemy_shot" })
    self:wait(0.45, { animation = "cast" })
  end
end

local attack = game.selector(game.sequence(game.condition(is_near), slam), volley)

game.enemy("warden", {
  name = "The Warden",
  sprite = "warden",
  description = "A jailer of stone. Cracked, it is faster and fills the hall with bolts.",
  tags = { "boss" },
  health = 600,
  speed = 32,
  touch_damage = 15,
  resists = "slash",
  weak_to = "crush",
  death_sound = "base:roar",
  components = {
    collider = { width = 28, height = 14, mass = 30 },
    hit_box = { box = { width = 36, height = 38, y = 14 } },
    light = { radius = 100, colour = "#306888", height = 22 },
  },
  behaviour = game.selector(
    game.interrupt(is_cracked, game.forever(attack)), -- until half health,
    game.sequence(crack, game.forever(game.sequence(rings, attack, attack))) -- and after it
  ),
})
