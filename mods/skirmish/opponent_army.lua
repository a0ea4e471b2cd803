-- The opponent's war: it defends its buildings, gathers a wave, attacks, and falls back if beaten.

local field, orders = require("field"), require("orders")

local army = {}
local THREAT_WITHIN, ARRIVED, MUSTER_AHEAD, SAME_PLACE = 130, 60, 110, 70
local WAVE_GROWTH, BEATEN_SHARE, LONGEST_WAIT = 3, 0.3, 100

-- Sends those who are not already on their way there, or standing there.
local function march(soldiers, verb, x, y)
  local group = {}
  for _, soldier in ipairs(soldiers) do
    local order = soldier.data.order
    local place = order and order.x and order or soldier.data.post or soldier.entity
    group[#group + 1] = field.distance(place.x, place.y, x, y) > SAME_PLACE and soldier or nil
  end
  orders.send(group, verb, x, y)
end

local function intruder(own, foes)
  for _, foe in ipairs(foes) do
    if select(2, field.nearest(own, foe.entity.x, foe.entity.y)) < THREAT_WITHIN then
      return foe
    end
  end
end

-- The nearest hall that it knows of. With none, it looks by one mine after another.
local function goal(team, from)
  local side, best, least = storage[team], nil, math.huge
  for _, place in pairs(side.known) do
    local distance = field.distance(from.x, from.y, place.x, place.y)
    if place.kind == "hall" and distance < least then
      best, least = place, distance
    end
  end
  if best then
    return best.x, best.y
  end
  local mines, plan = storage.mine_places, side.plan
  local place = mines[plan.searched] or mines[1]
  if field.distance(from.x, from.y, place.x, place.y) < ARRIVED + SAME_PLACE then
    plan.searched = math.random(#mines)
  end
  return place.x, place.y - ARRIVED / 2
end

-- Gives how many soldiers the side has, and whether its buildings are under threat.
function army.command(team, level, foes)
  local side, soldiers, wave, reserve, own = storage[team], {}, {}, {}, {}
  local plan = side.plan
  for _, piece in ipairs(field.pieces(team)) do
    if piece.kind.is_soldier then
      table.insert(soldiers, piece)
      table.insert(plan.wave and piece.id <= plan.newest and wave or reserve, piece)
    elseif not piece.kind.is_unit then
      table.insert(own, piece)
    end
  end

  local threat = intruder(own, foes)
  local wanted = math.min(level.wave + WAVE_GROWTH * (plan.waves or 0), level.soldiers)
  local is_due = #soldiers >= wanted or game.time > (plan.rested_at or level.first_attack) + LONGEST_WAIT
  if plan.wave and #wave <= plan.wave * BEATEN_SHARE then
    plan.wave, plan.rested_at = nil, game.time
  elseif not plan.wave and not threat and soldiers[1] and game.time >= level.first_attack and is_due then
    plan.wave, plan.newest, plan.waves = #soldiers, soldiers[#soldiers].id, (plan.waves or 0) + 1
  elseif plan.wave and not threat and #reserve >= level.wave then -- reinforcements
    plan.newest = soldiers[#soldiers].id
  end

  if plan.wave and wave[1] then
    march(wave, "assault", goal(team, wave[1].entity))
  end
  if threat then
    march(reserve, "assault", threat.entity.x, threat.entity.y)
  else
    local middle = field.room().centre
    local dx, dy = game.offset(game.direction(middle[1] - side.x, middle[2] - side.y), MUSTER_AHEAD)
    march(reserve, "assault", side.x + dx, side.y + dy)
  end
  return #soldiers, threat and threat.kind.is_soldier
end

return army
