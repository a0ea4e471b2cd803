-- The first steps, one at a time. A player who has been through them once is not shown them again.

local field, training = require("field"), require("training")

local ui = game.ui
local tr = game.tr

local function count(team, test)
  local number = 0
  for _, piece in ipairs(field.pieces(team)) do
    number = number + (test(piece) and 1 or 0)
  end
  return number
end

local LESSONS = {
  { tr("Your workers dig gold. Train more of them with the first button below."), function(_, team)
    return #field.pieces(team, "worker") > 4 or count(team, training.progress) > 0
  end },
  { tr("Choose the barracks (X), and place it on open ground. A worker will build it."), function(_, team)
    return field.pieces(team, "barracks")[1]
  end },
  { tr("Every unit needs a bed. Build a cottage (Z)."), function(_, team)
    return field.pieces(team, "cottage")[1]
  end },
  { tr("Train soldiers. Archers beat spearmen, spearmen beat riders, and riders beat archers."), function(_, team)
    return count(team, function(piece) return piece.kind.is_soldier end) >= 4
  end },
  { tr("Drag a box around soldiers, point at a place, and Attack. Raze every enemy hall to win."), function(player)
    return player.data.has_attacked
  end },
}

game.hud_widget("lesson", { place = "top_left", order = 1, mode = "skirmish", content = function(player)
  if not storage[player.team] or player.is_bot then
    return nil
  end
  if not player.data.lesson then
    player.data.lesson = player:recall("taught") and #LESSONS + 1 or 1
  end
  local lesson = LESSONS[player.data.lesson]
  if lesson and lesson[2](player, player.team) then
    player.data.lesson = player.data.lesson + 1
    player:remember("taught", player.data.lesson > #LESSONS)
  end
  return lesson and ui.panel{ padding = 8, width = 210, ui.text{ lesson[1] } }
end })
