-- Laying out, building and repairing. A building site has `data.progress`, from 0 to 1.

local field, kinds, orders, sides = require("field"), require("kinds"), require("orders"), require("sides")
local tr = game.tr

local TILE = game.TILE
local buildings = {}
local FIRST_HEALTH, REPAIR_PACE = 0.2, 0.25 -- shares of a building's health, and of building's pace
local HALL_FROM_MINE = 2 * TILE
local NO_WORKER = tr("You have no worker to build it.")
local NO_GOLD = tr("Not enough gold.")
local NEAR_A_MINE = tr("A hall must be two tiles from a mine.")
local NO_ROOM = tr("There is no room for it there.")
local TOWER_WEAPON = { shooter = { projectile = "tower_bolt", cooldown = 1, sound = "base:crossbow" } }

-- Why a side cannot have one now, wherever it were to stand; or nil.
function buildings.refusal(team, kind)
  if kind.needs and not field.finished(team, kind.needs)[1] then
    return kinds.by_id[kind.needs].lacking
  elseif not field.pieces(team, "worker")[1] then
    return NO_WORKER
  elseif storage[team].gold < kind.cost then
    return NO_GOLD
  end
end

-- Why it cannot stand at the middle of this tile, with a `path` between it and others; or nil.
function buildings.misfit(kind, x, y, path)
  local west, south, east, north = field.edges(kind, x, y)
  for _, team in ipairs({ "", "Blue", "Red" }) do
    for _, other in ipairs(field.pieces(team)) do
      if not other.kind.is_unit then
        local left, bottom, right, top = field.edges(other.kind, other.entity.x, other.entity.y)
        local gap = math.max(left - east, west - right, bottom - north, south - top)
        if team == "" and kind.id == "hall" and gap < HALL_FROM_MINE then
          return NEAR_A_MINE
        elseif gap < (path or 0) then
          return NO_ROOM
        end
      end
    end
  end
  for row = south + TILE / 2, north, TILE do
    local length = east - west - 2
    if field.room():ray(west + 1, row, 0, length, game.Layer.TERRAIN) < length
      or field.room():ray(east - 1, row, 180, length, game.Layer.TERRAIN) < length then
      return NO_ROOM
    end
  end
end

-- Pays for a building site, and gives it; or else nil and the reason.
function buildings.found(team, id, x, y)
  local kind, side = kinds.by_id[id], storage[team]
  local refusal = buildings.refusal(team, kind) or buildings.misfit(kind, x, y)
  if refusal then
    return nil, refusal
  end
  side.gold = side.gold - kind.cost
  local site = field.spawn(team, kind, x, y)
  site.data.progress, site.entity.health = 0, kind.health * FIRST_HEALTH
  site.entity:add({ sight = { radius = 0 } })
  site.entity:animate("site")
  site.entity:effect("base:dust", "place")
  return site
end

-- Has one of some workers put up a building. Gives the reason if that cannot be.
function buildings.commission(workers, kind, x, y)
  local worker = orders.builder(workers, x, y)
  if not field.room():is_seen_by(worker.team, x, y) then -- a refusal would tell what is there
    return orders.give(worker, { verb = "found", kind = kind.id, x = x, y = y })
  end
  local site, refusal = buildings.found(worker.team, kind.id, x, y)
  if site then
    orders.give(worker, { verb = "build", target = site.id })
  end
  return refusal
end

function buildings.needs_work(building)
  return field.piece(building.id) and (building.data.progress or building.entity.health < building.kind.health)
end

local function finish(site)
  site.data.progress = nil
  site.entity:add({ sight = { radius = site.kind.sight } })
  if site.kind.range then
    site.entity:add(TOWER_WEAPON)
  end
  site.entity:animate("")
  sides.tell(site.team, site.kind.ready, "built")
end

function buildings.work_on(building, seconds)
  if not buildings.needs_work(building) then
    return
  end
  local kind, entity, before = building.kind, building.entity, building.data.progress
  local share = seconds / kind.seconds * (before and 1 or REPAIR_PACE)
  entity.health = math.min(kind.health, entity.health + kind.health * share * (1 - FIRST_HEALTH))
  if before and before + share >= 1 then
    finish(building)
  elseif before then
    building.data.progress = before + share
    entity:animate(before + share > 0.5 and "half" or "site")
  end
end

function buildings.deserted_sites(team)
  local attended, sites = {}, {}
  for _, worker in ipairs(field.pieces(team, "worker")) do
    attended[worker.data.order and worker.data.order.target or 0] = true
  end
  for _, piece in ipairs(field.pieces(team)) do
    sites[#sites + 1] = piece.data.progress and not attended[piece.id] and piece or nil
  end
  return sites
end

-- Takes down a site, for its whole cost back.
function buildings.cancel(site)
  if field.piece(site.id) and site.data.progress then
    storage[site.team].gold = storage[site.team].gold + site.kind.cost
    field.drop(site)
    site.entity:remove()
  end
end

return buildings
