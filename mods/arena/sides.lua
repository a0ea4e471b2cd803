-- Who is on which side. Bots fill the places that people leave empty.

local tr = game.tr

local sides = { MOST_ALONE = 16, TEAMS = { "Red", "Blue", "Green", "Gold" } }

local COLOURS = { "#ff6155", "#4c9cff", "#a5d95f", "#ffc73d", "#c88cf0", "#6fdcf2", "#f58c28", "#f2ead4" }
local BOT_NAMES = { "Ash", "Birch", "Cinder", "Dusk", "Ember", "Flint", "Gale", "Haze" }
local MOST_BOTS = #BOT_NAMES
local NAMES = { Red = tr("Red"), Blue = tr("Blue"), Green = tr("Green"), Gold = tr("Gold") }

-- As players read it. A side of one has that player's name.
function sides.name(side)
  return NAMES[side] or side
end

game.prop("ring", { sprite = "ring", flat = true, tags = { "unlisted" } })

-- The names of the sides, in the order of their colours. All against all, each player is one.
function sides.all()
  if storage.rules.teams > 0 then
    return { table.unpack(sides.TEAMS, 1, storage.rules.teams) }
  end
  local names = {}
  for _, player in ipairs(game.players) do
    names[#names + 1] = player.data.side
  end
  return names
end

function sides.colour(side)
  storage.colours = storage.colours or {}
  local dealt = storage.colours
  for place, name in ipairs(storage.rules.teams > 0 and sides.TEAMS or dealt) do
    if name == side then
      return COLOURS[(place - 1) % #COLOURS + 1]
    end
  end
  dealt[#dealt + 1] = side
  return COLOURS[(#dealt - 1) % #COLOURS + 1]
end

function sides.members(side, test)
  local found = {}
  for _, player in ipairs(game.players) do
    if (not side or player.data.side == side) and (not test or test(player)) then
      found[#found + 1] = player
    end
  end
  return found
end

function sides.people()
  return sides.members(nil, function(player) return not player.is_bot end)
end

local function smallest()
  local best
  for _, side in ipairs(sides.all()) do
    best = best and #sides.members(best) <= #sides.members(side) and best or side
  end
  return best
end

-- A player keeps its team for as long as there is such a team.
function sides.seat(player)
  if storage.rules.teams == 0 then
    player.data.side = player.name
    return
  end
  for _, side in ipairs(sides.all()) do
    if player.data.side == side then
      return
    end
  end
  player.data.side = nil
  player.data.side = smallest()
end

local function add_bot()
  local taken, classes = {}, {}
  for _, player in ipairs(game.players) do
    taken[player.name], taken[player.definition.id] = true, true
  end
  for _, class in ipairs(game.content("classes")) do
    classes[#classes + 1] = not taken[class.id] and class or nil
  end
  for _, name in ipairs(BOT_NAMES) do
    if not taken[name .. " (bot)"] then
      local bot = game.add_bot(name .. " (bot)", (game.choose(classes) or game.players[1].definition).id)
      bot.data.is_filler = true
      return sides.seat(bot)
    end
  end
end

local function is_filler(player)
  return player.data.is_filler
end

-- Up to the number of fighters that was asked for, and so that no side is empty.
function sides.fill()
  local rules = storage.rules
  for _, bot in ipairs(sides.members(nil, is_filler)) do
    local is_needed = rules.teams > 0 and #sides.members(bot.data.side) == 1
    if #game.players > math.max(rules.fighters, 2) and not is_needed then
      game.remove_bot(bot)
    end
  end
  for _ = 1, MOST_BOTS do
    if #game.players < math.max(rules.fighters, 2) or #sides.members(smallest()) == 0 then
      add_bot()
    end
  end
end

-- Makes it a member of its side in the game, and puts a ring of that colour under it.
function sides.dress(player)
  local ring = game.entity(player.data.ring or 0) or player.room:spawn("ring", player.x, player.y)
  ring:attach(player)
  ring.tint, ring.opacity = sides.colour(player.data.side), player.alive and 1 or 0
  player.team, player.data.ring = player.data.side, ring.id
end

-- A side's corner. They go round with the rounds, since three sides cannot have equal ones.
function sides.base(side)
  local bases, place = game.rooms[1].paths.bases, 1
  for index, name in ipairs(sides.all()) do
    place = name == side and index or place
  end
  local opposite_first = { { 1, 2, 3, 4 }, { 3, 4, 2, 1 }, { 2, 1, 4, 3 }, { 4, 3, 1, 2 } }
  return table.unpack(bases[opposite_first[storage.round % 4 + 1][(place - 1) % 4 + 1]])
end

return sides
