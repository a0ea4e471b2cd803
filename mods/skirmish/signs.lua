-- What is shown on the field: bars over buildings, markers on the foe's halls, and the alarm.

local field, sides, training = require("field"), require("sides"), require("training")

local ui = game.ui
local tr = game.tr
local signs = {}
local ALARM_SECONDS, QUIET_SECONDS, BAR_STEPS = 6, 20, 24
local shown = {} -- by window, what it shows, so that only a change costs a call

local function bar(name, building, share, colour, team)
  local key, steps = name .. building.id, share and math.ceil(share * BAR_STEPS) or false
  if shown[key] ~= steps then
    shown[key] = steps
    if steps then
      local content = ui.bar{ value = steps / BAR_STEPS, colour = colour, width = 14 + 8 * building.kind.columns, height = 6 }
      game.show(name, content, { entity = building.entity, team = team })
    else
      game.hide(name, { entity = building.entity })
    end
  end
end

local function mark_halls(team)
  local side, room = storage[team], field.room()
  for id, place in pairs(side.known) do
    if place.kind == "hall" and not side.marked[id] then
      side.marked[id] = true
      game.show("hall " .. id, ui.marker{ colour = sides.COLOURS[sides.OTHER[team]] },
        { team = team, room = room, x = place.x, y = place.y + 40 })
    end
  end
  for id in pairs(side.marked) do
    if not side.known[id] then
      side.marked[id] = nil
      game.hide("hall " .. id)
    end
  end
end

function signs.update(team)
  for _, piece in ipairs(field.pieces(team)) do
    if not piece.kind.is_unit then
      local health = piece.entity.health / piece.kind.health
      bar("health", piece, health < 1 and health, sides.COLOURS[team])
      bar("training", piece, training.progress(piece), "gold", team)
    end
  end
  mark_halls(team)
end

-- For a piece that has been hit. A soldier who was sent to fight raises none.
function signs.alarm(piece)
  local side, entity = storage[piece.team], piece.entity
  if piece.kind.is_soldier and piece.data.order or side.alarm and game.time < side.alarm.quiet_until then
    return
  end
  side.alarm = { x = entity.x, y = entity.y, ends = game.time + ALARM_SECONDS, quiet_until = game.time + QUIET_SECONDS }
  sides.tell(piece.team, piece.kind.attacked, "alarm")
  game.show("alarm", ui.marker{ tr("Under attack!"), colour = "orange" },
    { team = piece.team, room = field.room(), x = entity.x, y = entity.y + 16, seconds = ALARM_SECONDS })
end

return signs
