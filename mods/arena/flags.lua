-- Capture the flag: bring another team's flag to your base. The fallen come back after a moment.

local sides, ui = require("sides"), game.ui
local tr = game.tr

local flags = { name = tr("Capture the flag"), goal = tr("Bring two flags to your base"), respawns = true }

local CAPTURES, SECONDS, OVERTIME = 2, 100, 40
local REACH, LYING_SECONDS, CARRIED_HEIGHT = 15, 10, 8

game.prop("flag", { sprite = "flag", tags = { "unlisted" }, components = { light = { radius = 40 } } })
game.prop("pad", { sprite = "pad", flat = true, tags = { "unlisted" } })
game.status_effect("laden", { name = "Carrying a flag", seconds = 600, speed_factor = 0.8 })

local function flag_of(side)
  return assert(game.entity(storage.flags[side].id))
end

local function pad_of(side)
  return assert(game.entity(storage.flags[side].pad))
end

local function tell_all(text, sound)
  for _, player in ipairs(game.players) do
    player:tell(text)
  end
  game.players[1]:effect({ sound = sound })
end

-- A flag that is away has a marker, which points the way to it.
local function mark(side)
  game.show("flag", ui.marker{ colour = sides.colour(side) }, { entity = flag_of(side) })
end

local function let_go(side)
  local state = storage.flags[side]
  local carrier = game.entity(state.carrier or 0) --[[@as Player?]]
  flag_of(side):detach()
  state.carrier, state.dropped_at = nil, game.time
  if carrier then
    carrier:cure("laden")
    carrier.data.carries = nil
    flag_of(side):move_to(carrier.x, carrier.y)
    game.hide("home", { player = carrier })
  end
end

local function send_home(side)
  let_go(side)
  storage.flags[side].dropped_at = nil
  flag_of(side):move_to(pad_of(side).x, pad_of(side).y)
  game.hide("flag", { entity = flag_of(side) })
end

function flags.begin(room)
  storage.flags = {}
  for _, side in ipairs(sides.all()) do
    local x, y = sides.base(side)
    local pad, flag = room:spawn("pad", x, y), room:spawn("flag", x, y)
    pad.tint, flag.tint = sides.colour(side), sides.colour(side)
    storage.flags[side] = { id = flag.id, pad = pad.id, captures = 0 }
  end
  for _, player in ipairs(game.players) do
    player.data.carries = nil
    player:cure("laden")
  end
end

function flags.fell(player)
  if player.data.carries then
    let_go(player.data.carries)
  end
end

function flags.score(side)
  return ("%d/%d"):format(storage.flags[side].captures, CAPTURES)
end

function flags.clock(seconds)
  local left = math.ceil(SECONDS - seconds)
  return left > 0 and ("%d:%02d"):format(left // 60, left % 60) or tr("Next flag wins")
end

local function take(player, side)
  local state = storage.flags[side]
  state.carrier, state.dropped_at, player.data.carries = player.id, nil, side
  flag_of(side):attach(player, -3, CARRIED_HEIGHT)
  player:apply("laden")
  mark(side)
  game.show("home", ui.marker{ tr("Home"), colour = sides.colour(player.team) }, {
    player = player, entity = pad_of(player.team),
  })
  tell_all(tr("{name} has the {team} flag.", { name = player.name, team = sides.name(side) }), "base:horn")
end

local function capture(player)
  local own = storage.flags[player.team]
  own.captures, player.data.captures = own.captures + 1, (player.data.captures or 0) + 1
  game.announce("", tr("{name} captures the {team} flag", {
    name = player.name, team = sides.name(player.data.carries),
  }))
  pad_of(player.team):effect("base:sparkle", "base:room_clear")
  send_home(player.data.carries)
end

local function touch_flags(player)
  for side, state in pairs(storage.flags) do
    if not state.carrier and player:distance_to(flag_of(side)) < REACH then
      if side ~= player.team and not player.data.carries then
        take(player, side)
      elseif side == player.team and state.dropped_at then
        send_home(side)
        tell_all(tr("{name} has saved the {team} flag.", { name = player.name, team = sides.name(side) }), "base:chime")
      end
    end
  end
  if player.data.carries and player:distance_to(pad_of(player.team)) < REACH then
    capture(player)
  end
end

-- A carrier runs home, and anyone hunts a thief. Else every second bot raids, and the rest fight.
local function errand(bot, place)
  local own = storage.flags[bot.team]
  if bot.data.carries then
    return pad_of(bot.team)
  elseif own.carrier or own.dropped_at then
    return flag_of(bot.team)
  end
  local nearest
  for side, state in pairs(storage.flags) do
    local flag = side ~= bot.team and not state.carrier and flag_of(side)
    if flag and not (nearest and bot:distance_to(nearest) < bot:distance_to(flag)) then
      nearest = flag
    end
  end
  return (place % 2 == 1 or not bot:nearest_foe()) and nearest
end

-- Gives the side that has won the round, or "" for none, or nil while it goes on.
function flags.judge(_, seconds)
  local leader, most = "", 0
  for side, state in pairs(storage.flags) do
    for place, player in ipairs(sides.members(side, function(each) return each.alive end)) do
      touch_flags(player)
      local target = player.is_bot and errand(player, place)
      if player.is_bot and player.data.errand ~= (target and target.id or 0) then
        player.objective, player.data.errand = target and { target = target } or nil, target and target.id or 0
      end
    end
    if state.dropped_at and game.time > state.dropped_at + LYING_SECONDS then
      send_home(side)
    end
    if state.captures >= most then
      leader, most = state.captures > most and side or "", state.captures
    end
  end
  if most >= CAPTURES or (seconds > SECONDS and leader ~= "") or seconds > SECONDS + OVERTIME then
    return leader
  end
end

return flags
