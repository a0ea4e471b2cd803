-- The two sides: their lasting state, who plays them, and how they are told of things.

local tr = game.tr

local sides = {
  TEAMS = { "Blue", "Red" },
  NAMES = { Blue = tr("Blue"), Red = tr("Red") },
  OTHER = { Blue = "Red", Red = "Blue" },
  COLOURS = { Blue = "#6fb8f2", Red = "#ff6155" },
}

-- The id of a kind's definition in a team's colours.
function sides.thing(team, kind)
  return team:lower() .. "_" .. kind.id
end

function sides.create(team, x, y, gold)
  storage[team] = {
    gold = gold, dug = 0, slain = 0, razed = 0, x = x, y = y,
    known = {}, -- by id, the foe's buildings as they were last seen
    marked = {}, -- the ids of those that have a marker
    plan = {}, -- the opponent's, while it commands this side
  }
end

-- Those who play a side now. Bots do not count, as the opponent plays for them.
function sides.people(team)
  local people = {}
  for _, player in ipairs(game.players) do
    if player.team == team and not player.is_bot then
      people[#people + 1] = player
    end
  end
  return people
end

function sides.sound(team, sound)
  for _, player in ipairs(sides.people(team)) do
    player:effect({ sound = sound })
  end
end

function sides.tell(team, text, sound)
  for _, player in ipairs(sides.people(team)) do
    player:tell(text)
    player:effect({ sound = sound })
  end
end

return sides
