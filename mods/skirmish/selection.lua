-- What each player has selected, and the rings and marks that only they are shown.

local field, sides, sight = require("field"), require("sides"), require("sight")

local selection = {}
local CLICK_REACH, BODY_HEIGHT, ROOF_HEIGHT = 11, 6, 16

local function show(player, thing, x, y)
  local mark = field.room():spawn(thing, x, y)
  mark.owner = player
  return mark
end

-- Those that are still there, and for a foe, still in sight.
function selection.of(player)
  local pieces = {}
  for _, id in ipairs(player.data.selected or {}) do
    local piece = field.piece(id)
    pieces[#pieces + 1] = piece and (piece.team ~= sides.OTHER[player.team] or piece.seen) and piece or nil
  end
  return pieces
end

-- Its own units among them, or those of one kind.
function selection.units(player, kind)
  local units = {}
  for _, piece in ipairs(selection.of(player)) do
    local suits = piece.team == player.team and piece.kind.is_unit and (not kind or piece.kind.id == kind)
    units[#units + 1] = suits and piece or nil
  end
  return units
end

function selection.set(player, pieces)
  for _, id in ipairs(player.data.marks or {}) do
    local mark = game.entity(id)
    if mark then
      mark:remove()
    end
  end
  local ids, marks = {}, {}
  for index, piece in ipairs(pieces) do
    local kind, entity, rally = piece.kind, piece.entity, piece.data.rally
    local is_wide = kind.from == "stable" or kind.columns == 1
    local ring = show(player, is_wide and "ring_wide" or kind.is_unit and "ring" or "ring_building", entity.x, entity.y)
    ring:attach(entity)
    ring.tint = piece.team == player.team and "#a5d95f" or piece.team == "" and "#ffc73d" or "#ff6155"
    ids[index], marks[#marks + 1] = piece.id, ring.id
    if rally and piece.team == player.team then
      marks[#marks + 1] = show(player, "flag", rally.x, rally.y).id
    end
  end
  player.data.selected, player.data.marks = ids, marks
end

-- Shows where an order has been given.
function selection.mark(player, is_attack, x, y)
  show(player, is_attack and "mark_attack" or "mark_move", x, y)
  player:effect({ sound = is_attack and "charge" or "order" })
end

-- What a team can see under a point. A unit comes before the building behind it.
function selection.at(team, x, y)
  sight.look()
  local units, others = {}, field.pieces("", "mine")
  for _, group in ipairs({ field.pieces(team), sight.foes_of(team) }) do
    for _, piece in ipairs(group) do
      table.insert(piece.kind.is_unit and units or others, piece)
    end
  end
  local unit, gap = field.nearest(units, x, y - BODY_HEIGHT)
  if gap <= CLICK_REACH then
    return unit
  end
  for _, height in ipairs({ 0, ROOF_HEIGHT }) do
    local other, distance = field.nearest(others, x, y - height)
    if distance <= 3 then
      return other
    end
  end
end

-- A team's units in a box. If any soldiers are among them, the workers are left to their work.
function selection.within(team, x, y, to_x, to_y)
  local soldiers, workers = {}, {}
  for _, piece in ipairs(field.pieces(team)) do
    local across, up = piece.entity.x - (x + to_x) / 2, piece.entity.y + BODY_HEIGHT - (y + to_y) / 2
    if piece.kind.is_unit and math.abs(across) <= math.abs(to_x - x) / 2 + 4
      and math.abs(up) <= math.abs(to_y - y) / 2 + BODY_HEIGHT then
      table.insert(piece.kind.is_soldier and soldiers or workers, piece)
    end
  end
  return soldiers[1] and soldiers or workers
end

return selection
