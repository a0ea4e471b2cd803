-- Giving orders, for people and for the opponent alike. An order is a plain table in a unit's
-- `data`, so it is saved. Its `verb` is one of those in units.lua.

local field = require("field")

local orders = {}
local SPACING = 15 -- between the places of a group that is sent to one point

function orders.give(unit, order)
  unit.data.order, unit.data.post = order, nil
  unit.entity:restore_behaviour()
end

-- `move` ignores foes on the way, and `assault` fights them. Each unit gets a place of its own.
function orders.send(group, verb, x, y)
  local columns = math.ceil(math.sqrt(#group))
  local rows = math.ceil(#group / math.max(columns, 1))
  for index, unit in ipairs(group) do
    local across, up = (index - 1) % columns - (columns - 1) / 2, (index - 1) // columns - (rows - 1) / 2
    orders.give(unit, { verb = verb, x = x + across * SPACING, y = y + up * SPACING })
  end
end

local function verb_for(unit, target)
  if target.kind.id == "mine" then
    return unit.kind.id == "worker" and "gather"
  elseif target.team ~= unit.team then
    return "attack"
  end
  local needs_work = target.data.progress or target.entity.health < target.kind.health
  return unit.kind.id == "worker" and not target.kind.is_unit and needs_work and "build"
end

-- Has each do what suits the piece at a point, or else go there.
function orders.point(group, target, x, y)
  local walkers = {}
  for _, unit in ipairs(group) do
    local verb = target and verb_for(unit, target)
    if verb then
      orders.give(unit, { verb = verb, target = target.id })
    else
      walkers[#walkers + 1] = unit
    end
  end
  orders.send(walkers, "move", x, y)
end

-- The worker who is best spared for building at a point: the nearest who is not at that already.
function orders.builder(workers, x, y)
  local free = {}
  for _, worker in ipairs(workers) do
    local verb = worker.data.order and worker.data.order.verb
    free[#free + 1] = verb ~= "build" and verb ~= "found" and worker or nil
  end
  return (field.nearest(free[1] and free or workers, x, y))
end

return orders
