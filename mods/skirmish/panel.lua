-- The HUD: the purse, the overview, what is selected, and the buttons that train and build.

local buildings, commands, field = require("buildings"), require("commands"), require("field")
local kinds, match, seats = require("kinds"), require("match"), require("seats")
local selection, sides, training = require("selection"), require("sides"), require("training")

local ui = game.ui
local tr = game.tr
local TRAIN_KEYS, BUILD_KEYS = { "1", "2", "3", "4", "5" }, { "z", "x", "c", "v", "b" }
local DETAILS_WIDTH = 146
local GOLD = tr("Gold")
local ABOUT_BEDS = tr("Your units, and how many you can house")
local ABOUT_TIME = tr("When time is up, the side that is worth more wins")
local ABOUT_IDLE = tr("Select the workers who have nothing to do.")
local ABOUT_SIDES = tr("People on one side share its army. The computer plays a side that has nobody.")
local CANCEL_LAST = tr("Cancel the last")
local CANCEL = tr("Cancel")
local UNSEEN = tr("Out of sight")
local ATTACK = tr("Attack")
local ABOUT_ATTACK = tr("Go to a place, and fight every foe on the way.")
local STOP = tr("Stop")

local TITLES = {}
for list, keys in pairs({ [kinds.UNITS] = TRAIN_KEYS, [kinds.BUILDINGS] = BUILD_KEYS }) do
  for index, kind in ipairs(list) do
    TITLES[kind.id] = tr("{name} ({key})", { name = kind.name, key = keys[index]:upper() })
  end
end

local function widget(id, place, content)
  game.hud_widget(id, { place = place, mode = "skirmish", content = function(player)
    return storage[player.team] and not player.is_bot and content(player, player.team) or nil
  end })
end

local function portrait(team, kind, size)
  return ui.icon{ sprite = team == "" and kind.id or sides.thing(team, kind), width = size, height = size }
end

widget("purse", "top_left", function(_, team)
  local used, beds = training.beds(team)
  local left, idle = math.ceil(match.seconds_left()), #commands.idle_workers(team)
  return ui.row{
    ui.panel{ padding = 8, ui.row{
      ui.icon{ sprite = "base:ui_coin" },
      ui.text{ storage[team].gold, colour = "gold", width = 34, tooltip = GOLD },
      ui.icon{ sprite = "bed" },
      ui.text{ used .. "/" .. beds, colour = used >= beds and "red" or "bright", width = 44,
        tooltip = ABOUT_BEDS },
      ui.text{ ("%d:%02d"):format(left // 60, left % 60), colour = left < 60 and "red" or "dim",
        tooltip = ABOUT_TIME },
    } },
    idle > 0 and ui.button{ tr("{count} idle", { count = idle }),
      id = "idle", sprite = sides.thing(team, kinds.by_id.worker),
      key = "i", tooltip = ABOUT_IDLE, on_use = commands.select_idle },
  }
end)

game.hud_widget("overview", { place = "top_right", mode = "skirmish", part = "overview" })

widget("change_sides", "top", function(_, team)
  local other = sides.OTHER[team]
  return seats.may_change() and ui.button{
    tr("Join {team} ({seconds})", { team = sides.NAMES[other], seconds = math.ceil(seats.CHANGE_SECONDS - game.time) }),
    id = "change", colour = sides.COLOURS[other], on_use = seats.change,
    tooltip = ABOUT_SIDES,
  }
end)

local function cards(team, list, keys, refusal_of, command)
  local row = {}
  for index, kind in ipairs(list) do
    local refusal, key = refusal_of(team, kind), keys[index]:upper()
    local icon = portrait(team, kind, 22)
    icon.colour = refusal and "#686878"
    row[index] = ui.button{
      id = kind.id, key = keys[index], width = 42, colour = not refusal and "gold" or nil,
      on_use = function(player) command(player, kind) end,
      icon,
      ui.text{ kind.cost, colour = refusal and "dim" or "gold", align = "centre" },
      ui.tooltip{
        ui.text{ TITLES[kind.id], colour = "gold" },
        ui.text{ kind.about, colour = "pale" },
        refusal and ui.text{ refusal, colour = "red" },
      },
    }
    row[index] = ui.column{ gap = 0, row[index], ui.text{ key, colour = "pale", align = "centre" } }
  end
  return ui.row{ gap = 1, row }
end

widget("commands", "bottom_right", function(_, team)
  return ui.panel{ padding = 5, ui.row{ gap = 8,
    cards(team, kinds.UNITS, TRAIN_KEYS, training.refusal, commands.train),
    cards(team, kinds.BUILDINGS, BUILD_KEYS, buildings.refusal, commands.build),
  } }
end)

local function group_details(team, pieces)
  local counts, cells = {}, {}
  for _, piece in ipairs(pieces) do
    counts[piece.kind] = (counts[piece.kind] or 0) + 1
  end
  for _, kind in ipairs(kinds.UNITS) do
    cells[#cells + 1] = counts[kind] and ui.column{ align = "centre", gap = 0, tooltip = kind.name,
      portrait(team, kind, 22), ui.text{ counts[kind] } }
  end
  return ui.row{ cells }
end

local function queue_details(building)
  local icons = {}
  for index, id in ipairs(building.data.queue) do
    icons[index] = portrait(building.team, kinds.by_id[id], 22)
  end
  return { ui.row{ gap = 2, icons }, ui.button{ CANCEL_LAST, on_use = function() training.cancel(building) end } }
end

local function piece_details(team, piece)
  local kind, is_own = piece.kind, piece.team == team
  local name = ui.text{ kind.name, colour = sides.COLOURS[piece.team] or "gold" }
  if kind.id == "mine" then
    local is_seen = field.room():is_seen_by(team, piece.entity.x, piece.entity.y)
    local left = is_seen and tr("{gold} gold left", { gold = piece.data.gold }) or UNSEEN
    return { name, ui.text{ left, colour = "pale" } }
  end
  local health = math.ceil(piece.entity.health)
  return {
    name,
    ui.bar{ health .. "/" .. kind.health, value = health / kind.health, colour = is_own and "#2f6b48" or "red" },
    is_own and piece.data.progress and ui.button{ CANCEL, on_use = function() buildings.cancel(piece) end }
      or is_own and training.progress(piece) and queue_details(piece)
      or ui.text{ kind.about, colour = "pale" },
  }
end

widget("selected", "bottom_left", function(player, team)
  local pieces = selection.of(player)
  return pieces[1] and ui.panel{ padding = 6, gap = 2, width = DETAILS_WIDTH,
    pieces[2] and group_details(team, pieces) or piece_details(team, pieces[1]),
    selection.units(player)[1] and ui.row{ gap = 2,
      ui.button{ ATTACK, grow = true, on_use = commands.aim_assault,
        tooltip = ABOUT_ATTACK },
      ui.button{ STOP, grow = true, on_use = commands.stop },
    },
  }
end)
