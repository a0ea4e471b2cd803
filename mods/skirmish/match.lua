-- How a match begins and ends. A side with no finished hall has lost. When time is up, the side
-- that is worth more has won, so there is always an end.

local field, kinds, orders = require("field"), require("kinds").by_id, require("orders")
local sides, work = require("sides"), require("work")
local tr = game.tr

local match = {}
local FIRST_WORKERS, LAST_LOOK_SECONDS = 4, 3

local FIRST_GOLD = game.setting("gold", { default = 150, min = 0, max = 9000, description = "What each side begins with." })
local MINUTES = game.setting("minutes", {
  default = 15, min = 1, max = 120, description = "After so long, the side that is worth more wins.",
})

function match.begin()
  local room, halls, places = field.room(), {}, {}
  room.fog = true
  for index, mine in ipairs(field.pieces("", "mine")) do
    mine.data.gold, places[index] = kinds.mine.gold, { x = mine.entity.x, y = mine.entity.y }
  end
  storage.mine_places = places
  for _, team in ipairs(sides.TEAMS) do
    local x, y = table.unpack(room.paths[team][1])
    sides.create(team, x, y, FIRST_GOLD)
    halls[team] = field.spawn(team, kinds.hall, x, y)
    for number = 1, FIRST_WORKERS do
      orders.give(field.spawn(team, kinds.worker, x - 30 + 12 * number, y - 18), work.next_mine(team, x, y))
    end
  end
  for team, hall in pairs(halls) do -- each knows where the other begins
    storage[sides.OTHER[team]].known[hall.id] = { kind = "hall", x = hall.entity.x, y = hall.entity.y }
  end
end

function match.seconds_left()
  return math.max(0, MINUTES * 60 - game.time)
end

-- Its gold, and the cost of all that it has by how whole that is.
local function worth(team)
  local sum = storage[team].gold
  for _, piece in ipairs(field.pieces(team)) do
    sum = sum + piece.kind.cost * piece.entity.health / piece.kind.health
  end
  return math.floor(sum)
end

-- The run ends a little later, so that all can see why.
function match.decide(winner, reason)
  if not storage.verdict then
    storage.verdict = { winner = winner, at = game.time + LAST_LOOK_SECONDS }
    game.announce(tr("{team} wins", { team = sides.NAMES[winner] }), reason)
  end
end

local function results()
  local function row(name, figure)
    return { name, tostring(figure("Blue")), tostring(figure("Red")) }
  end
  local function tally(key)
    return function(team) return storage[team][key] end
  end
  return {
    { "", sides.NAMES.Blue, sides.NAMES.Red },
    row(tr("Gold dug"), tally("dug")),
    row(tr("Units slain"), tally("slain")),
    row(tr("Buildings razed"), tally("razed")),
    row(tr("Worth at the end"), worth),
  }
end

function match.judge()
  if storage.verdict and game.time >= storage.verdict.at then
    game.winner, game.results = storage.verdict.winner, results()
  end
  for _, team in ipairs(sides.TEAMS) do
    if not field.finished(team, "hall")[1] then
      match.decide(sides.OTHER[team], tr("The last hall of {team} has fallen.", { team = sides.NAMES[team] }))
    end
  end
  if match.seconds_left() == 0 then
    local blue, red = worth("Blue"), worth("Red")
    local is_blue = blue > red or blue == red and storage.Blue.dug >= storage.Red.dug
    local reason = tr("Time is up. Blue is worth {blue}, and Red {red}.", { blue = blue, red = red })
    match.decide(is_blue and "Blue" or "Red", reason)
  end
end

game.chat_command("surrender", { mode = "skirmish", description = "Give the match to the other side.", run = function(player)
  match.decide(sides.OTHER[player.team], tr("{name} has surrendered.", { name = player.name }))
end })

return match
