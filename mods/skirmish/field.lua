-- What stands on the field. Each unit, building and mine has a `piece`: a plain table with its
-- `entity`, `id`, `kind`, `team` and lasting `data`, so that looking through all costs no calls.

local kinds, sides = require("kinds"), require("sides")

local TILE = game.TILE
local field = {}
local room, pieces, by_id -- found again when first wanted, after a reload or a saved run

local function enrol(entity)
  local kind = kinds.by_id[entity.definition.id:match("^skirmish:.-(%a+)$")]
  if kind then
    local piece = { entity = entity, id = entity.id, kind = kind, team = entity.team, data = entity.data }
    pieces[#pieces + 1], by_id[piece.id] = piece, piece
    return piece
  end
end

function field.room()
  if not room then
    room, pieces, by_id = game.rooms[1], {}, {}
    for _, entity in ipairs(room:entities()) do
      enrol(entity)
    end
  end
  return room
end

function field.forget()
  room = nil
end

function field.piece(id)
  field.room()
  return by_id[id]
end

-- All of a team's, or those of one kind. Mines have the team "".
function field.pieces(team, kind)
  field.room()
  local found = {}
  for _, piece in ipairs(pieces) do
    if piece.team == team and (not kind or piece.kind.id == kind) then
      found[#found + 1] = piece
    end
  end
  return found
end

-- A team's buildings of one kind that are no longer building sites.
function field.finished(team, kind)
  local found = {}
  for _, piece in ipairs(field.pieces(team, kind)) do
    found[#found + 1] = not piece.data.progress and piece or nil
  end
  return found
end

function field.spawn(team, kind, x, y)
  local entity = field.room():spawn(sides.thing(team, kind), x, y)
  entity.team = team
  return enrol(entity)
end

function field.drop(piece)
  for index, each in ipairs(pieces) do
    if each == piece then
      by_id[piece.id] = nil
      return table.remove(pieces, index)
    end
  end
end

-- The west, south, east and north edges of a building's tiles.
function field.edges(kind, x, y)
  local half = kind.columns * TILE / 2
  return x - half, y - TILE / 2, x + half, y + (kind.rows - 0.5) * TILE
end

-- The point of a piece that is nearest to another point.
function field.rim(piece, x, y)
  local entity = piece.entity
  if piece.kind.is_unit then
    return entity.x, entity.y
  end
  local west, south, east, north = field.edges(piece.kind, entity.x, entity.y)
  return math.min(math.max(x, west), east), math.min(math.max(y, south), north)
end

function field.distance(x, y, to_x, to_y)
  return math.sqrt((x - to_x) ^ 2 + (y - to_y) ^ 2)
end

function field.gap(piece, x, y)
  return field.distance(x, y, field.rim(piece, x, y))
end

function field.nearest(among, x, y)
  local best, least = nil, math.huge
  for _, piece in ipairs(among) do
    local gap = field.gap(piece, x, y)
    if gap < least then
      best, least = piece, gap
    end
  end
  return best, least
end

return field
