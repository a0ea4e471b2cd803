-- Last standing: nobody comes back, and after a while a ring of fire closes in.

local sides, ui = require("sides"), game.ui
local tr = game.tr

local ring = { name = tr("Last standing"), goal = tr("Be the last side standing") }

local CALM_SECONDS, CLOSING_SECONDS, BURN = 25, 40, 12
local BOT_MARGIN = 24

game.prop("middle", { sprite = "", tags = { "unlisted" } })

function ring.begin(room)
  storage.middle = room:spawn("middle", table.unpack(room.centre)).id
end

function ring.fell() end

function ring.score(side)
  return tr("{count} up", { count = #sides.members(side, function(player) return player.alive end) })
end

function ring.clock(seconds)
  return seconds < CALM_SECONDS and tr("Ring in {seconds}", { seconds = math.ceil(CALM_SECONDS - seconds) }) or ""
end

local function close_in(room, seconds)
  local middle, widest = assert(game.entity(storage.middle)), math.sqrt(room.width ^ 2 + room.height ^ 2) / 2
  local radius = widest * math.max(0, 1 - seconds / CLOSING_SECONDS)
  game.show("ring", ui.column{
    ui.circle{ radius = radius, colour = "red" },
    ui.circle{ radius = radius + 2, colour = "orange", opacity = 0.6 },
  }, { entity = middle })
  local burns = math.floor(seconds) ~= storage.burnt_at
  storage.burnt_at = math.floor(seconds)
  for _, player in ipairs(game.players) do
    local beyond = player:distance_to(middle) - radius
    if player.is_bot then
      player.objective = beyond > -BOT_MARGIN and radius > BOT_MARGIN and { target = middle } or nil
    end
    if beyond > 0 and player.alive and burns then
      player:damage(BURN + math.max(0, seconds - CLOSING_SECONDS) * BURN, "fire")
      game.show("heat", ui.tint{ colour = "red", opacity = 0.2 }, { player = player, seconds = 1.1 })
    end
  end
end

-- Gives the side that has won the round, or "" for none, or nil while it goes on.
function ring.judge(room, seconds)
  local standing = {}
  for _, side in ipairs(sides.all()) do
    if #sides.members(side, function(player) return player.alive end) > 0 then
      standing[#standing + 1] = side
    end
  end
  if #standing <= 1 then
    return standing[1] or ""
  elseif seconds >= CALM_SECONDS then
    close_in(room, seconds - CALM_SECONDS)
  end
end

return ring
