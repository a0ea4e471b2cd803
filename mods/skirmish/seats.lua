-- Which side each player is on. People on one side share its gold and its army, and the opponent
-- commands a side for as long as no person is on it.

local selection, sides = require("selection"), require("sides")
local tr = game.tr

local seats = { CHANGE_SECONDS = 20 }
local ZOOM = 0.75

function seats.look_at(player, place)
  player:set_camera({ free = true, x = place.x, y = place.y - 16, zoom = ZOOM })
end

function seats.take(player, team)
  player.team, player.has_body = team, false
  player.owner = player -- so the sounds that are played on it are for it alone
  player:move_to(storage[team].x, storage[team].y)
  selection.set(player, {})
  seats.look_at(player, storage[team])
end

local function count(team)
  local number = 0
  for _, player in ipairs(game.players) do
    number = number + (player.team == team and 1 or 0)
  end
  return number
end

-- At first players are dealt to the sides in turn. One who comes later joins the smaller side,
-- unless the opponent has had that from the start.
function seats.deal(player)
  local team = count("Red") < count("Blue") and "Red" or "Blue"
  if game.time > seats.CHANGE_SECONDS and not storage[team].had_people and storage[sides.OTHER[team]].had_people then
    team = sides.OTHER[team]
  end
  seats.take(player, team)
end

function seats.may_change()
  return game.time < seats.CHANGE_SECONDS and #game.players > 1
end

function seats.change(player)
  if seats.may_change() then
    seats.take(player, sides.OTHER[player.team])
    game.announce(tr("{name} joins {team}", { name = player.name, team = sides.NAMES[player.team] }))
  end
end

return seats
