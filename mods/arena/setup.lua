-- The window before a match. The first player sets the rules, and each chooses a team.

local match, sides, ui = require("match"), require("sides"), game.ui
local tr = game.tr

local setup = {}

local WAITING_SECONDS = 60
local USUAL = {
  game = game.setting("game", {
    default = "ring", choices = { "ring", "flags" }, description = "Last standing, or capture the flag.",
  }),
  teams = game.setting("teams", { default = 2, min = 0, max = 4, description = "0 or 1 is all against all." }),
  rounds = game.setting("rounds", { default = 3, min = 1, max = 7, description = "To win a match." }),
  fighters = game.setting("fighters", { default = 4, min = 2, max = 8, description = "Bots make up so many." }),
  map = game.setting("map", { default = 0, min = 0, max = 3, description = "0 is each in turn." }),
}

local show

local function start()
  if storage.phase == "setup" then
    game.hide("setup")
    match.next_round()
  end
end

-- Flags need teams, and so does a crowd.
local function change(rule, value)
  local rules, was_alone = storage.rules, storage.rules.teams == 0
  rules[rule], storage.since = value, game.time
  if rules.teams < 2 then
    rules.game = rule == "teams" and "ring" or rules.game
    rules.teams = (rules.game == "flags" or #game.players > sides.MOST_ALONE) and 2 or 0
  end
  for _, player in ipairs(game.players) do
    player.data.side = rule ~= "teams" and not was_alone and player.data.side or nil
  end
  for _, player in ipairs(game.players) do
    sides.seat(player)
  end
  show()
end

local function choices(label, rule, is_leader, options)
  local row = ui.row{ gap = 3 }
  for _, option in ipairs(options) do
    local value, text = table.unpack(option)
    local is_chosen = storage.rules[rule] == value
    row[#row + 1] = ui.button{
      text, id = rule .. " " .. value, grow = true, selected = is_chosen, enabled = is_leader or is_chosen,
      on_use = function() return is_leader and change(rule, value) end,
    }
  end
  return { label, row }
end

local function amount(label, rule, is_leader, low, high)
  return { label, ui.slider{
    id = rule, low = low, high = high, value = storage.rules[rule], enabled = is_leader, grow = true,
    on_use = function(_, value) change(rule, value) end,
  } }
end

local function teams_for(player)
  local row = ui.row{ gap = 3 }
  for _, side in ipairs(sides.all()) do
    local names = {}
    for place, member in ipairs(sides.members(side)) do
      names[place] = member.name
    end
    row[#row + 1] = ui.button{
      tr("{team} ({count})", { team = sides.name(side), count = #names }),
      id = "team " .. side, colour = sides.colour(side), grow = true,
      selected = player.data.side == side, tooltip = table.concat(names, ", "),
      on_use = function()
        player.data.side = side
        show()
      end,
    }
  end
  return { tr("Your team"), row }
end

function show()
  local people, maps = sides.people(), { { 0, tr("In turn") } }
  for place, map in ipairs(match.MAPS) do
    maps[place + 1] = { place, map.label }
  end
  for place, player in ipairs(people) do
    local is_leader = place == 1
    game.show("setup", ui.panel{
      title = tr("Arena"), width = 460, gap = 8, padding = 14,
      is_leader and ui.button{ tr("Start"), id = "start", colour = "gold", on_use = start },
      not is_leader and ui.text{ tr("{name} sets the rules, and starts.", { name = people[1].name }), align = "centre" },
      ui.grid{
        gap = 6,
        choices(tr("Game"), "game", is_leader, {
          { "ring", match.GAMES.ring.name }, { "flags", match.GAMES.flags.name },
        }),
        choices(tr("Sides"), "teams", is_leader, {
          { 2, tr("Two") }, { 3, tr("Three") }, { 4, tr("Four") }, { 0, tr("All against all") },
        }),
        choices(tr("Map"), "map", is_leader, maps),
        amount(tr("Rounds to win"), "rounds", is_leader, 1, 7),
        amount(tr("Fighters"), "fighters", is_leader, 2, 8),
        storage.rules.teams > 0 and teams_for(player),
      },
      ui.text{ tr("Bots fill the empty places."), colour = "dim", align = "centre" },
    }, { player = player, modal = true, closable = false })
  end
end

function setup.listen()
  storage.rules = { game = USUAL.game, teams = USUAL.teams, rounds = USUAL.rounds, fighters = USUAL.fighters, map = USUAL.map }
  for _, event in ipairs({ "player_joined", "player_returned", "player_left", "resumed" }) do
    game.on(event, function()
      if storage.phase == "setup" then
        change("map", storage.rules.map)
      end
    end)
  end
  game.every(0.5, function()
    if storage.phase == "setup" and (#sides.people() == 0 or match.seconds() > WAITING_SECONDS) then
      start()
    end
  end)
end

return setup
