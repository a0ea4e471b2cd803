-- The numbers of every unit and building. content.lua makes the game's definitions from them.
-- Counters are the game's own weakness: a hit of the type that a kind is `weak_to` hurts far more.

local kinds = {
  worker = {
    name = "Worker", about = "Digs gold, builds and repairs.",
    cost = 30, seconds = 7, from = "hall", health = 30, speed = 50, sight = 88,
    damage = 3, damage_type = "plain", reach = 14, rest = 1,
  },
  spearman = {
    name = "Spearman", about = "Beats riders. Loses to archers.",
    cost = 45, seconds = 9, from = "barracks", health = 80, speed = 40, sight = 104,
    damage = 9, damage_type = "spear", reach = 18, rest = 1, weak_to = "arrow",
  },
  archer = {
    name = "Archer", about = "Beats spearmen. Loses to riders.",
    cost = 55, seconds = 10, from = "barracks", health = 44, speed = 40, sight = 120,
    damage = 8, damage_type = "arrow", reach = 76, rest = 1.2, weak_to = "sabre", shot = "arrow",
  },
  rider = {
    name = "Rider", about = "Fast. Beats archers and catapults. Loses to spearmen.",
    cost = 80, seconds = 12, from = "stable", health = 110, speed = 68, sight = 136,
    damage = 11, damage_type = "sabre", reach = 18, rest = 1, weak_to = "spear", resists = "arrow",
  },
  catapult = {
    name = "Catapult", about = "Wrecks buildings, and outranges towers. Loses to riders.",
    cost = 120, seconds = 16, from = "stable", health = 70, speed = 28, sight = 128,
    damage = 24, damage_type = "boulder", reach = 116, rest = 3, weak_to = "sabre",
    resists = "arrow", shot = "boulder",
  },

  cottage = {
    name = "Cottage", about = "Houses 8 more units.",
    cost = 40, seconds = 9, health = 160, sight = 64, columns = 1, rows = 1, beds = 8,
  },
  barracks = {
    name = "Barracks", about = "Trains spearmen and archers.",
    cost = 100, seconds = 18, health = 450, sight = 88, columns = 3, rows = 2,
  },
  stable = {
    name = "Stable", about = "Trains riders and catapults.", needs = "barracks",
    cost = 130, seconds = 22, health = 450, sight = 88, columns = 3, rows = 2,
  },
  tower = {
    name = "Tower", about = "Shoots at foes, and sees far.", needs = "barracks",
    cost = 90, seconds = 18, health = 280, sight = 152, columns = 1, rows = 1, range = 100,
  },
  hall = {
    name = "Hall", about = "Trains workers and takes in gold. Build another by a new mine.",
    cost = 220, seconds = 30, health = 1000, sight = 136, columns = 3, rows = 2, beds = 10,
  },

  mine = { name = "Gold mine", about = "Workers dig here.", columns = 3, rows = 2, gold = 2400 },
}

for id, kind in pairs(kinds) do
  kind.id, kind.is_unit, kind.is_soldier = id, kind.speed ~= nil, kind.speed and id ~= "worker"
end

return {
  by_id = kinds,
  UNITS = { kinds.worker, kinds.spearman, kinds.archer, kinds.rider, kinds.catapult },
  BUILDINGS = { kinds.cottage, kinds.barracks, kinds.stable, kinds.tower, kinds.hall },
}
