-- The scores: a strip along the top, and a table between rounds and while its key is held.

local match, sides, ui = require("match"), require("sides"), game.ui
local tr = game.tr

local board = {}

local MOST_IN_THE_STRIP, MOST_ROWS = 4, 16
local DRAFTING = tr("Others are drafting")
local KILLS = tr("Kills")
local FALLS = tr("Falls")
local FLAGS = tr("Flags")

local function ranked_sides()
  local ranked, wins = sides.all(), storage.wins
  if storage.rules.teams == 0 then
    table.sort(ranked, function(a, b) return (wins[a] or 0) > (wins[b] or 0) end)
  end
  return ranked
end

local function crowns(side)
  local row = ui.row{ gap = 1, align = "centre" }
  for round = 1, storage.rules.rounds do
    row[round] = ui.icon{ "crown", colour = round > (storage.wins[side] or 0) and "#585878" or "" }
  end
  return row
end

local function clock()
  if storage.phase == "fight" then
    return match.rules().clock(match.seconds())
  end
  return storage.phase == "draft" and DRAFTING or ""
end

local function show_strip()
  local row = ui.row{ gap = 4, align = "centre" }
  for place, side in ipairs({ table.unpack(ranked_sides(), 1, MOST_IN_THE_STRIP) }) do
    local is_a_team = storage.rules.teams > 0
    local words = is_a_team and tr("{team} {score}", { team = sides.name(side), score = match.rules().score(side) })
      or side:gsub(" %(bot%)$", "")
    local name = ui.text{ words, colour = sides.colour(side), lines = 1, width = 78, align = "centre" }
    row[place] = ui.column{ gap = 0, name, crowns(side) }
  end
  local time = clock() ~= "" and ui.text{ clock(), align = "centre" }
  game.show("strip", ui.column{ gap = 0, ui.panel{ row, padding = 6 }, time }, { place = "top", y = 6 })
end

local function figure(text, colour)
  return ui.text{ text, colour = colour, align = "right" }
end

local function table_of_scores()
  local has_flags, rows = storage.rules.game == "flags", {}
  for _, side in ipairs(ranked_sides()) do
    for _, player in ipairs(sides.members(side)) do
      local data, relics = player.data, ui.row{ gap = 0 }
      for place, relic in ipairs({ table.unpack(player.relics, 1, 8) }) do
        relics[place] = ui.icon{ relic.sprite }
      end
      rows[#rows + 1] = #rows < MOST_ROWS and {
        ui.text{ player.name, colour = sides.colour(side) }, ui.text{ player.definition.name, colour = "pale" },
        figure(data.kills or 0), figure(data.falls or 0), has_flags and figure(data.captures or 0), relics,
      } or nil
    end
  end
  local headings = { "", "", figure(KILLS, "dim"), figure(FALLS, "dim"), has_flags and figure(FLAGS, "dim"), "" }
  return ui.panel{ ui.grid{ columns = has_flags and 6 or 5, gap = #rows > 8 and 2 or 8, headings, rows } }
end

game.action("scores", {
  name = "Scores", keys = { "tab" }, pad = "pad_back", mode = "arena", hint = true,
  when = function() return storage.round > 0 end,
  run = function(player)
    game.show("scores", table_of_scores(), { player = player, place = "centre" })
  end,
  on_release = function(player)
    game.hide("scores", { player = player })
  end,
})

function board.listen()
  game.every(0.25, function()
    if storage.round > 0 and storage.phase ~= "opening" then
      show_strip()
    end
  end)
  game.on("arena:changed", function()
    if storage.phase == "over" or storage.phase == "draft" then
      game.show("results", table_of_scores(), { place = "centre", y = -20 })
    else
      game.hide("results")
    end
  end)
end

return board
