-- The numbers of every unit and building. content.lua makes the game's definitions from them.
-- Counters are the game's own weakness: a hit of the type that a kind is `weak_to` hurts far more.

local tr = game.tr

local kinds = {
  worker = {
    name = tr("Worker"), about = tr("Digs gold, builds and repairs."),
    attacked = tr("Your worker is under attack!"),
    cost = 30, seconds = 7, from = "hall", health = 30, speed = 50, sight = 88,
    damage = 3, damage_type = "plain", reach = 14, rest = 1,
  },
  spearman = {
    name = tr("Spearman"), about = tr("Beats riders. Loses to archers."),
    attacked = tr("Your spearman is under attack!"),
    cost = 45, seconds = 9, from = "barracks", health = 80, speed = 40, sight = 104,
    damage = 9, damage_type = "spear", reach = 18, rest = 1, weak_to = "arrow",
  },
  archer = {
    name = tr("Archer"), about = tr("Beats spearmen. Loses to riders."),
    attacked = tr("Your archer is under attack!"),
    cost = 55, seconds = 10, from = "barracks", health = 44, speed = 40, sight = 120,
    damage = 8, damage_type = "arrow", reach = 76, rest = 1.2, weak_to = "sabre", shot = "arrow",
  },
  rider = {
    name = tr("Rider"), about = tr("Fast. Beats archers and catapults. Loses to spearmen."),
    attacked = tr("Your rider is under attack!"),
    cost = 80, seconds = 12, from = "stable", health = 110, speed = 68, sight = 136,
    damage = 11, damage_type = "sabre", reach = 18, rest = 1, weak_to = "spear", resists = "arrow",
  },
  catapult = {
    name = tr("Catapult"), about = tr("Wrecks buildings, and outranges towers. Loses to riders."),
    attacked = tr("Your catapult is under attack!"),
    cost = 120, seconds = 16, from = "stable", health = 70, speed = 28, sight = 128,
    damage = 24, damage_type = "boulder", reach = 116, rest = 3, weak_to = "sabre",
    resists = "arrow", shot = "boulder",
  },

  cottage = {
    name = tr("Cottage"), about = tr("Houses 8 more units."),
    attacked = tr("Your cottage is under attack!"), ready = tr("Your cottage is ready."),
    cost = 40, seconds = 9, health = 160, sight = 64, columns = 1, rows = 1, beds = 8,
  },
  barracks = {
    name = tr("Barracks"), about = tr("Trains spearmen and archers."),
    attacked = tr("Your barracks is under attack!"), ready = tr("Your barracks is ready."),
    lacking = tr("Build a barracks first."),
    cost = 100, seconds = 18, health = 450, sight = 88, columns = 3, rows = 2,
  },
  stable = {
    name = tr("Stable"), about = tr("Trains riders and catapults."), needs = "barracks",
    attacked = tr("Your stable is under attack!"), ready = tr("Your stable is ready."),
    lacking = tr("Build a stable first."),
    cost = 130, seconds = 22, health = 450, sight = 88, columns = 3, rows = 2,
  },
  tower = {
    name = tr("Tower"), about = tr("Shoots at foes, and sees far."), needs = "barracks",
    attacked = tr("Your tower is under attack!"), ready = tr("Your tower is ready."),
    cost = 90, seconds = 18, health = 280, sight = 152, columns = 1, rows = 1, range = 100,
  },
  hall = {
    name = tr("Hall"), about = tr("Trains workers and takes in gold. Build another by a new mine."),
    attacked = tr("Your hall is under attack!"), ready = tr("Your hall is ready."),
    lacking = tr("Build a hall first."),
    cost = 220, seconds = 30, health = 1000, sight = 136, columns = 3, rows = 2, beds = 10,
  },

  mine = { name = tr("Gold mine"), about = tr("Workers dig here."), columns = 3, rows = 2, gold = 2400 },
}

for id, kind in pairs(kinds) do
  kind.id, kind.is_unit, kind.is_soldier = id, kind.speed ~= nil, kind.speed and id ~= "worker"
end

return {
  by_id = kinds,
  UNITS = { kinds.worker, kinds.spearman, kinds.archer, kinds.rider, kinds.catapult },
  BUILDINGS = { kinds.cottage, kinds.barracks, kinds.stable, kinds.tower, kinds.hall },
}
