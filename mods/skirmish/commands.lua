-- What a player can do, by a key or by a button of the panel.

local buildings, field, orders = require("buildings"), require("field"), require("orders")
local seats, selection = require("seats"), require("selection")
local sides, training = require("sides"), require("training")
local tr = game.tr

local commands = {}
local ANYWHERE, DOUBLE_CLICK, SAME_KIND_WITHIN = 4096, 0.35, 200
local adding, last_click = {}, {} -- by player's id

local function refuse(player, reason)
  if reason then
    player:tell(reason)
    player:effect({ sound = "base:deny" })
  end
  return reason
end

local function choose(player, pieces)
  if adding[player.id] then
    local all, has = selection.units(player), {}
    for _, piece in ipairs(all) do
      has[piece] = true
    end
    for _, piece in ipairs(pieces) do
      all[#all + 1] = not has[piece] and piece.team == player.team and piece.kind.is_unit and piece or nil
    end
    pieces = all
  end
  selection.set(player, pieces)
  if pieces[1] then
    player:effect({ sound = "select" })
  end
end

local function click(player, x, y)
  local piece, last = selection.at(player.team, x, y), last_click[player.id]
  local pieces = { piece }
  if piece and last and last.piece == piece and game.time < last.time + DOUBLE_CLICK
    and piece.team == player.team and piece.kind.is_unit then
    pieces = {}
    for _, other in ipairs(field.pieces(player.team, piece.kind.id)) do
      pieces[#pieces + 1] = field.gap(other, x, y) < SAME_KIND_WITHIN and other or nil
    end
  end
  last_click[player.id] = { piece = piece, time = game.time }
  choose(player, pieces)
end

local function order(player, x, y)
  local units, first = selection.units(player), selection.of(player)[1]
  local target = selection.at(player.team, x, y)
  if units[1] then
    orders.point(units, target, x, y)
    selection.mark(player, target and target.team == sides.OTHER[player.team], x, y)
  elseif first and first.team == player.team and first.kind.columns > 1 then
    first.data.rally = { x = x, y = y, mine = target and target.kind.id == "mine" and target.id or nil }
    selection.set(player, { first })
    player:effect({ sound = "order" })
  end
end

local function assault(player, x, y)
  local units = selection.units(player)
  if not refuse(player, not units[1] and tr("Select some units first.")) then
    orders.send(units, "assault", x, y)
    selection.mark(player, true, x, y)
    player.data.has_attacked = true
  end
end

function commands.aim_assault(player)
  player:show_cursor("mark_attack", function(x, y)
    assault(player, x, y)
  end, { reach = ANYWHERE })
end

function commands.stop(player)
  for _, unit in ipairs(selection.units(player)) do
    orders.give(unit, nil)
  end
end

function commands.train(player, kind)
  refuse(player, training.train(player.team, kind, selection.of(player)[1]))
end

-- It is built by one of the selected workers, or else by the nearest.
function commands.build(player, kind)
  if refuse(player, buildings.refusal(player.team, kind)) then
    return
  end
  player:show_cursor(sides.thing(player.team, kind), function(x, y)
    local chosen = selection.units(player, "worker")
    if refuse(player, buildings.refusal(player.team, kind)) then
      return
    elseif refuse(player, buildings.commission(chosen[1] and chosen or field.pieces(player.team, "worker"), kind, x, y)) then
      return commands.build(player, kind)
    end
    selection.mark(player, false, x, y)
  end, { reach = ANYWHERE })
end

function commands.idle_workers(team)
  local idle = {}
  for _, worker in ipairs(field.pieces(team, "worker")) do
    idle[#idle + 1] = not worker.data.order and worker or nil
  end
  return idle
end

function commands.select_idle(player)
  local idle = commands.idle_workers(player.team)
  if idle[1] then
    choose(player, idle)
    seats.look_at(player, idle[1].entity)
  end
end

local function select_army(player)
  local soldiers = {}
  for _, piece in ipairs(field.pieces(player.team)) do
    soldiers[#soldiers + 1] = piece.kind.is_soldier and piece or nil
  end
  if soldiers[1] and #selection.units(player) == #soldiers and selection.of(player)[1].kind.is_soldier then
    seats.look_at(player, soldiers[1].entity)
  end
  if not refuse(player, not soldiers[1] and tr("You have no soldiers yet.")) then
    choose(player, soldiers)
  end
end

local function go_home(player)
  local side, hall = storage[player.team], field.finished(player.team, "hall")[1]
  local is_alarmed = side.alarm and game.time < side.alarm.ends
  seats.look_at(player, is_alarmed and side.alarm or hall and hall.entity or side)
end

local function action(id, fields)
  fields.mode = "skirmish"
  game.action(id, fields)
end

action("select", { control = "use", hint = true, run = click, on_drag = function(player, ...)
  choose(player, selection.within(player.team, ...))
end })
action("order", { control = "ability", hint = true, run = order })
action("attack", { keys = { "f" }, pad = "pad_face_b", hint = true, run = assault })
action("army", { control = "dash", hint = true, run = select_army })
action("home", { control = "drop", hint = true, run = go_home })
action("stop", { control = "interact", run = commands.stop })
action("add", {
  name = "Add to the selection", keys = { "lshift", "rshift" },
  run = function(player) adding[player.id] = true end,
  on_release = function(player) adding[player.id] = nil end,
})

return commands
