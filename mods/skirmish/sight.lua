-- What each side sees. A few times a second this marks the pieces that are `seen` by their foes,
-- gives each soldier its nearest `foe`, and notes where the foe's buildings stand.

local field, sides = require("field"), require("sides")

local sight = {}
local NOTICES_WITHIN, BUILDING_PENALTY = 96, 60 -- a unit is preferred to a building this much nearer

local function placed(team)
  local pieces = field.pieces(team)
  for _, piece in ipairs(pieces) do
    piece.x, piece.y = piece.entity.x, piece.entity.y
  end
  return pieces
end

-- As `room:is_seen_by`, which would be a call to the server for each piece.
local function sees(lookouts, x, y)
  for _, each in ipairs(lookouts) do
    if not each.data.progress and (each.x - x) ^ 2 + (each.y - y) ^ 2 <= each.kind.sight ^ 2 then
      return true
    end
  end
  return false
end

local function choose_foe(soldier, seen)
  local best, least, within = nil, math.huge, math.max(NOTICES_WITHIN, soldier.kind.reach + 24)
  local likes_buildings = soldier.kind.id == "catapult"
  for _, foe in ipairs(seen) do
    local distance = ((foe.x - soldier.x) ^ 2 + (foe.y - soldier.y) ^ 2) ^ 0.5
    local score = distance + (foe.kind.is_unit == likes_buildings and BUILDING_PENALTY or 0)
    if distance < within and score < least then
      best, least = foe, score
    end
  end
  local is_news, order = best and not soldier.foe, soldier.data.order
  soldier.foe = best
  if is_news and (not order or order.verb == "assault") then
    soldier.entity:wake()
  end
end

local function remember(team, own, seen)
  local known = storage[team].known
  for _, foe in ipairs(seen) do
    if not foe.kind.is_unit and not known[foe.id] then
      known[foe.id] = { kind = foe.kind.id, x = foe.x, y = foe.y }
    end
  end
  for id, place in pairs(known) do
    if not field.piece(id) and sees(own, place.x, place.y) then
      known[id] = nil
    end
  end
end

function sight.look()
  local all = { Blue = placed("Blue"), Red = placed("Red") }
  for _, team in ipairs(sides.TEAMS) do
    local own, seen = all[team], {}
    for _, foe in ipairs(all[sides.OTHER[team]]) do
      foe.seen = sees(own, foe.x, foe.y)
      seen[#seen + 1] = foe.seen and foe or nil
    end
    for _, piece in ipairs(own) do
      if piece.kind.is_soldier then
        choose_foe(piece, seen)
      end
    end
    remember(team, own, seen)
  end
end

-- The foes that a team can see now.
function sight.foes_of(team)
  local seen = {}
  for _, foe in ipairs(field.pieces(sides.OTHER[team])) do
    seen[#seen + 1] = foe.seen and foe or nil
  end
  return seen
end

return sight
