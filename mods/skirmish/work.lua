-- What workers do. Each function carries out an order of units.lua, and may give the next.

local buildings, field, sides = require("buildings"), require("field"), require("sides")
local tr = game.tr

local work = {}
local LOAD, DIG_SECONDS, SECONDS_PER_LOAD = 5, 2, 0.55 -- the last is the most that a mine yields
local REACH, HAMMER_SECONDS, MOST_STALLS, MINE_NEAR_HALL = 11, 0.6, 3, 150

-- False if the piece has gone, or if there is no way to it.
local function go_to(self, piece, animation)
  local stalls = 0
  while field.piece(piece.id) and stalls < MOST_STALLS do
    local from_x, from_y = self.x, self.y
    local x, y = field.rim(piece, from_x, from_y)
    if field.distance(from_x, from_y, x, y) <= REACH then
      return true
    end
    self:walk_to(x, y, { seconds = 2, animation = animation })
    stalls = field.distance(self.x, self.y, from_x, from_y) < 2 and stalls + 1 or 0
  end
  return false
end

local function swing_at(self, piece, seconds, sound)
  self.facing = self:angle_to(piece.entity)
  self:effect({ sound = sound })
  self:wait(seconds, { animation = "work" })
end

-- An order to dig at the nearest mine that has one of the team's halls by it, if there is any.
function work.next_mine(team, x, y)
  local mines, halls = {}, field.finished(team, "hall")
  for _, mine in ipairs(field.pieces("", "mine")) do
    local _, gap = field.nearest(halls, mine.entity.x, mine.entity.y)
    mines[#mines + 1] = gap < MINE_NEAR_HALL and mine or nil
  end
  local mine = field.nearest(mines, x, y)
  return mine and { verb = "gather", target = mine.id }
end

local function dig(self, worker, mine)
  local turn = math.max(game.time, mine.free_at or 0)
  mine.free_at = turn + SECONDS_PER_LOAD
  swing_at(self, mine, turn - game.time + DIG_SECONDS, "pick")
  if field.piece(mine.id) then
    worker.data.load, mine.data.gold = LOAD, mine.data.gold - LOAD
    if mine.data.gold <= 0 then
      sides.tell(worker.team, tr("A mine has run out. Build a hall by another."), "base:toll")
      mine.entity:kill()
    end
  end
end

function work.gather(self, worker, order)
  local side = storage[worker.team]
  while true do
    local mine = field.piece(order.target)
    if worker.data.load then
      local hall = field.nearest(field.finished(worker.team, "hall"), self.x, self.y)
      if not (hall and go_to(self, hall, "carry")) then
        return
      end
      side.gold, side.dug, worker.data.load = side.gold + LOAD, side.dug + LOAD, nil
    elseif not mine then
      return work.next_mine(worker.team, self.x, self.y)
    elseif go_to(self, mine) then
      dig(self, worker, mine)
    elseif field.piece(mine.id) then
      return
    end
  end
end

-- Builds or repairs, then sees to any site that nobody is at, and then goes back to the gold.
function work.build(self, worker, order)
  local building = field.piece(order.target)
  while building and buildings.needs_work(building) do
    if not go_to(self, building) then
      return work.next_mine(worker.team, self.x, self.y)
    end
    swing_at(self, building, HAMMER_SECONDS, "hammer")
    buildings.work_on(building, HAMMER_SECONDS)
  end
  local site = field.nearest(buildings.deserted_sites(worker.team), self.x, self.y)
  return site and { verb = "build", target = site.id } or work.next_mine(worker.team, self.x, self.y)
end

-- Walks to a place in the fog, and lays out a building once that is in sight.
function work.found(self, worker, order)
  for _ = 1, 60 do
    if field.room():is_seen_by(worker.team, order.x, order.y) then
      break
    end
    self:walk_to(order.x, order.y, { seconds = 1 })
  end
  local site, refusal = buildings.found(worker.team, order.kind, order.x, order.y)
  if site then
    return { verb = "build", target = site.id }
  end
  sides.tell(worker.team, refusal, "base:deny")
  return work.next_mine(worker.team, self.x, self.y)
end

return work
