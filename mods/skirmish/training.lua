-- Training units. A building has a `queue` of kinds in its data, and the seconds that it has
-- `trained` the first. New units go to its `rally` point, if it has one.

local field, kinds, orders = require("field"), require("kinds"), require("orders")
local sides, work = require("sides"), require("work")
local tr = game.tr

local training = {}
local LONGEST_QUEUE, MOST_UNITS, DOORSTEP, YARD = 5, 42, 14, 34
local NO_BEDS = tr("Build a cottage to house more.")
local LARGEST_ARMY = tr("Your army is as large as can be.")
local QUEUE_IS_FULL = tr("The queue is full.")
local NO_GOLD = tr("Not enough gold.")

-- How many units a side has or is training, and how many it can house.
function training.beds(team)
  local used, beds = 0, 0
  for _, piece in ipairs(field.pieces(team)) do
    used = used + (piece.kind.is_unit and 1 or #(piece.data.queue or {}))
    beds = beds + (not piece.data.progress and piece.kind.beds or 0)
  end
  return used, math.min(beds, MOST_UNITS)
end

function training.can_house_more(team)
  return select(2, training.beds(team)) < MOST_UNITS
end

local function least_busy(buildings)
  local best, shortest = nil, LONGEST_QUEUE
  for _, building in ipairs(buildings) do
    if #(building.data.queue or {}) < shortest then
      best, shortest = building, #(building.data.queue or {})
    end
  end
  return best
end

-- Why a side cannot train one now; or nil.
function training.refusal(team, kind)
  local trainers, used, beds = field.finished(team, kind.from), training.beds(team)
  if not trainers[1] then
    return kinds.by_id[kind.from].lacking
  elseif used >= beds then
    return beds < MOST_UNITS and NO_BEDS or LARGEST_ARMY
  elseif not least_busy(trainers) then
    return QUEUE_IS_FULL
  elseif storage[team].gold < kind.cost then
    return NO_GOLD
  end
end

-- Pays for one and queues it: at the building `wanted` if that suits, or else at the least busy.
function training.train(team, kind, wanted)
  local refusal = training.refusal(team, kind)
  if not refusal then
    local suits = wanted and wanted.team == team and wanted.kind.id == kind.from and not wanted.data.progress
    local data = (suits and least_busy({ wanted }) or least_busy(field.finished(team, kind.from))).data
    storage[team].gold = storage[team].gold - kind.cost
    data.queue = data.queue or {}
    data.queue[#data.queue + 1] = kind.id
  end
  return refusal
end

-- Takes the last one out of a queue, for its whole cost back.
function training.cancel(building)
  local queue, side = building.data.queue or {}, storage[building.team]
  if queue[1] and field.piece(building.id) then
    side.gold = side.gold + kinds.by_id[table.remove(queue)].cost
    building.data.trained = queue[1] and building.data.trained
  end
end

-- How far the first of a queue has come, from 0 to 1; or nil.
function training.progress(building)
  local first = building.data.queue and building.data.queue[1]
  return first and (building.data.trained or 0) / kinds.by_id[first].seconds
end

local function turn_out(building, kind)
  local x, y, rally = building.entity.x, building.entity.y, building.data.rally
  local unit = field.spawn(building.team, kind, x, y - DOORSTEP)
  local place = rally or { x = x, y = y - YARD }
  if kind.id == "worker" and (not rally or rally.mine) then
    orders.give(unit, rally and { verb = "gather", target = rally.mine } or work.next_mine(unit.team, x, y))
  else
    orders.send({ unit }, "assault", place.x + math.random(-16, 16), place.y + math.random(-10, 10))
  end
  sides.sound(unit.team, "ready")
end

function training.advance(team, seconds)
  for _, building in ipairs(field.pieces(team)) do
    local data = building.data
    if training.progress(building) then
      data.trained = (data.trained or 0) + seconds
      if training.progress(building) >= 1 then
        data.trained = nil
        turn_out(building, kinds.by_id[table.remove(data.queue, 1)])
      end
    end
  end
end

return training
