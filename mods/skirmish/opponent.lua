-- The opponent's household: workers, buildings and training. opponent_army.lua has its war.
-- It gives the same orders as a person, pays the same costs, and knows only what its side has seen.

local army, buildings, field = require("opponent_army"), require("buildings"), require("field")
local kinds, orders, sight = require("kinds").by_id, require("orders"), require("sight")
local training, work = require("training"), require("work")

local TILE = game.TILE
local opponent = {}

-- Seconds between its turns, and at which it first builds or does a thing; and how many it wants.
local LEVELS = {
  Easy = { turn = 3, workers = 4, soldiers = 8, wave = 4, first_attack = 270, counters = 0,
    barracks = { 70 }, stable = { 360 }, tower = {}, hall = {} },
  Normal = { turn = 2, workers = 6, soldiers = 18, wave = 6, first_attack = 190, counters = 0.5,
    barracks = { 40 }, stable = { 170 }, tower = { 240 }, hall = { 0, 300 } },
  Hard = { turn = 1, workers = 8, soldiers = 32, wave = 8, first_attack = 120, counters = 0.9,
    barracks = { 20, 200 }, stable = { 110, 330 }, tower = { 260 }, hall = { 0, 160 } },
}
local COUNTERS = { spearman = "archer", archer = "rider", rider = "spearman", catapult = "rider", tower = "catapult" }
local USUAL_MIX = { "spearman", "spearman", "archer", "archer", "archer", "rider", "rider", "catapult" }
local SPARE_BEDS, LOW_GOLD, MINE_TAKEN_WITHIN, TRIES = 3, 500, 150, 12

local function place_near(team, kind, x, y, least, most, facing, spread)
  for _ = 1, TRIES do
    local dx, dy = game.offset(facing + math.random(-spread, spread), math.random(least, most))
    local at_x, at_y = ((x + dx) // TILE + 0.5) * TILE, ((y + dy) // TILE + 0.5) * TILE
    local _, to_mine = field.nearest(field.pieces("", "mine"), at_x, at_y)
    if (kind.id == "hall" or to_mine > 4 * TILE) and field.room():is_seen_by(team, at_x, at_y)
      and not buildings.misfit(kind, at_x, at_y, TILE) then
      return at_x, at_y
    end
  end
end

-- The nearest mine with no hall by it, as far as this side knows.
local function free_mine(team)
  local side, free = storage[team], {}
  for _, mine in ipairs(field.pieces("", "mine")) do
    local _, gap = field.nearest(field.pieces(team, "hall"), mine.entity.x, mine.entity.y)
    for _, place in pairs(side.known) do
      gap = math.min(gap, field.gap(mine, place.x, place.y))
    end
    free[#free + 1] = gap > MINE_TAKEN_WITHIN and mine or nil
  end
  return (field.nearest(free, side.x, side.y))
end

local function build(team, kind, home)
  local workers, x, y = field.pieces(team, "worker"), nil, nil
  if kind.id == "hall" then
    local mine = free_mine(team).entity
    x, y = place_near(team, kind, mine.x, mine.y, 64, 88, 0, 180)
    if not x then -- go and look
      return orders.send({ orders.builder(workers, mine.x, mine.y) }, "move", mine.x, mine.y - 2 * TILE)
    end
  else
    local middle = field.room().centre
    local front = game.direction(middle[1] - home.x, middle[2] - home.y)
    x, y = place_near(team, kind, home.x, home.y, 56, 140, front, kind.id == "tower" and 40 or 180)
  end
  return x and buildings.commission(workers, kind, x, y)
end

-- The gold that is left in the mines by its halls, and how many of those there are.
local function reserves(team)
  local gold, count = 0, 0
  for _, mine in ipairs(field.pieces("", "mine")) do
    if select(2, field.nearest(field.pieces(team, "hall"), mine.entity.x, mine.entity.y)) < MINE_TAKEN_WITHIN then
      gold, count = gold + mine.data.gold, count + 1
    end
  end
  return gold, count
end

local function wanted_building(team, level)
  local used, beds = training.beds(team)
  local is_raising_one = #field.pieces(team, "cottage") > #field.finished(team, "cottage")
  if beds - used < SPARE_BEDS and training.can_house_more(team) and not is_raising_one then
    return kinds.cottage
  elseif reserves(team) < LOW_GOLD and free_mine(team) then
    return kinds.hall
  end
  for _, id in ipairs({ "barracks", "stable", "hall", "tower" }) do
    local due, needs = level[id][#field.pieces(team, id) + 1], kinds[id].needs
    if due and game.time >= due and (not needs or field.finished(team, needs)[1])
      and (id ~= "hall" or free_mine(team)) then
      return kinds[id]
    end
  end
end

-- Idle workers dig, and one at a time moves from a crowded mine to one that has few.
local function employ(team, workers)
  local crews, fewest, most = {}, nil, nil
  for _, hall in ipairs(field.finished(team, "hall")) do
    local order = work.next_mine(team, hall.entity.x, hall.entity.y)
    crews[order and order.target or 0] = order and {}
  end
  for _, worker in ipairs(workers) do
    local order = worker.data.order
    if not order then
      orders.give(worker, work.next_mine(team, worker.entity.x, worker.entity.y))
    elseif crews[order.target] then
      table.insert(crews[order.target], worker)
    end
  end
  for id, crew in pairs(crews) do
    fewest = (not fewest or #crew < #crews[fewest]) and id or fewest
    most = (not most or #crew > #crews[most]) and id or most
  end
  if most and #crews[most] > #crews[fewest] + 2 then
    orders.give(crews[most][1], { verb = "gather", target = fewest })
  end
  local site = buildings.deserted_sites(team)[1]
  if site and workers[1] then
    orders.point({ orders.builder(workers, site.entity.x, site.entity.y) }, site)
  end
end

local function next_soldier(team, level, plan)
  local id = math.random() < level.counters and COUNTERS[plan.last_met] or USUAL_MIX[math.random(#USUAL_MIX)]
  if not field.finished(team, kinds[id].from)[1] or id == "catapult" and #field.pieces(team, id) >= 3 then
    return math.random(2) == 1 and "spearman" or "archer"
  end
  return id
end

local function has_time(team, id)
  for _, building in ipairs(field.finished(team, kinds[id].from)) do
    if not training.progress(building) then
      return true
    end
  end
end

function opponent.play(team)
  local plan, level = storage[team].plan, LEVELS[game.difficulty] or LEVELS.Normal
  local home, workers = field.finished(team, "hall")[1], field.pieces(team, "worker")
  if not home or game.time < (plan.next_turn or 0) then
    return
  end
  plan.next_turn = game.time + level.turn - 0.01
  local foes = sight.foes_of(team)
  local met = foes[1] and foes[math.random(#foes)].kind.id
  plan.last_met = COUNTERS[met] and met or plan.last_met

  local soldiers, is_pressed = army.command(team, level, foes)
  local building, _, mines = workers[1] and not is_pressed and wanted_building(team, level), reserves(team)
  employ(team, workers)
  if #workers < level.workers * math.min(math.max(mines, 1), 1.75) and has_time(team, "worker") then
    training.train(team, kinds.worker)
  end
  if building and not buildings.refusal(team, building) then
    build(team, building, home.entity)
  end
  plan.soldier = plan.soldier or next_soldier(team, level, plan)
  local kind, saved = kinds[plan.soldier], building and building.cost or 0
  if not has_time(team, kind.id) then
    plan.soldier = nil
  elseif soldiers < level.soldiers and storage[team].gold >= kind.cost + saved then
    training.train(team, kind)
    plan.soldier = nil
  end
end

return opponent
