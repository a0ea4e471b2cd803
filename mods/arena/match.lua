-- The rounds. `storage.phase` goes from "setup" to "ready", "fight", "over", "draft" and "ready" again.

local sides = require("sides")
local tr = game.tr

local match = {
  GAMES = { ring = require("ring"), flags = require("flags") },
  MAPS = {
    { id = "pillars", name = "The Pillars", label = tr("Pillars"), theme = "crypt", ambient = "#a4acd0" },
    { id = "bridges", name = "The Bridges", label = tr("Bridges"), theme = "grotto", ambient = "#a4b4dc" },
    { id = "furnace", name = "The Furnace", label = tr("Furnace"), theme = "forge", ambient = "#c0a8a8" },
  },
}

local SECONDS = { ready = 3, over = 3, draft = 20 }
local RESPAWN_SECONDS, SAFE_SECONDS, HEART_SECONDS = 4, 1.5, 20
local VULNERABILITY, BOT_VULNERABILITY = 0.4, { Easy = 0.8, Normal = 0.55, Hard = 0.4 }
local MERCY_SECONDS = 0.25 -- the crawl's 0.7 would waste most hits of a quick weapon
local HANDICAPS = { -- on the damage of the classes that bots win far more or less often with
  tinker = 0.5, duelist = 0.85, pyromancer = 1.1, ranger = 1.3, cleric = 1.3, alchemist = 1.4,
}
local CARDS, MOST_OWED, DRAWS_ALLOWED = 3, 4, 3
local NO_USE_HERE = { -- these tags and relics need coins, monsters or rooms
  greed = true, curse = true, ["base:headsmans_hood"] = true, ["base:glacier_chisel"] = true,
  ["base:love_philtre"] = true, ["base:grave_spade"] = true, ["base:shared_loaf"] = true,
  ["base:last_trumpet"] = true, ["base:dragon_egg"] = true,
}

game.prop("spring", { sprite = "spring", flat = true, tags = { "unlisted" } })
for class, factor in pairs(HANDICAPS) do
  game.status_effect(class .. "_handicap", { name = "Arena rules", seconds = 3600, damage_factor = factor })
end
game.status_effect("waiting", {
  seconds = SECONDS.ready + 1, speed_factor = 0, vulnerability = 0,
  on = { attack = function(_, event) event.cancelled = true end },
})

function match.rules()
  return match.GAMES[storage.rules.game]
end

function match.seconds()
  return game.time - storage.since
end

local function enter(phase)
  storage.phase, storage.since = phase, game.time
  game.emit("arena:changed")
end

local function spawn(player, place)
  local x, y = sides.base(player.data.side)
  local across, up = game.offset(place * 137, 14)
  player:revive(player.max_health)
  player:move_to(x + across, y + up)
  player.health, player.energy = player.max_health, player:stat("max_energy")
  player.vulnerability = player.data.is_filler and BOT_VULNERABILITY[game.difficulty] or VULNERABILITY
  player.objective, player.data.errand, player.data.rises_at = nil, nil, nil
  local class = player.definition.id:match("^base:(.*)")
  if HANDICAPS[class] then
    player:apply(class .. "_handicap")
  end
  sides.dress(player)
end

function match.next_round()
  local map = storage.rules.map > 0 and storage.rules.map or (game.seed + storage.round) % #match.MAPS + 1
  storage.round, storage.phase = storage.round + 1, "opening"
  sides.fill()
  game.open_floor(storage.round, { floor_plan = match.MAPS[map].id })
end

local function get_ready()
  for place, player in ipairs(game.players) do
    spawn(player, place)
    player:apply("waiting")
  end
  storage.hearts_at = game.time + HEART_SECONDS
  match.rules().begin(game.rooms[1])
  game.announce(tr("Round {round}", { round = storage.round }), match.rules().goal)
  enter("ready")
end

local function end_round(winner)
  game.floors_cleared, game.rooms[1].locked = storage.round, false
  game.hide("ring")
  storage.wins[winner] = (storage.wins[winner] or 0) + 1
  for _, player in ipairs(game.players) do
    player.data.picks = math.min(MOST_OWED, (player.data.picks or 0) + (player.team == winner and 1 or 2))
    player.immune_seconds, player.objective = SECONDS.over + SECONDS.draft, nil
  end
  game.players[1]:effect({ sound = "base:boss_down" })
  game.announce(winner == "" and tr("A draw") or tr("{side} wins the round", { side = sides.name(winner) }))
  enter("over")
end

-- After several draws, the side with the most rounds has won, and of equals that with the most kills.
local function champion()
  local best, most = "", -1
  for _, side in ipairs(sides.all()) do
    local merit = (storage.wins[side] or 0) * 1e4
    for _, player in ipairs(sides.members(side)) do
      merit = merit + (player.data.kills or 0)
    end
    if merit > most then
      best, most = side, merit
    end
  end
  local is_decided = (storage.wins[best] or 0) >= storage.rules.rounds
  return (is_decided or (storage.wins[""] or 0) >= DRAWS_ALLOWED) and best
end

local function is_of_use(relic, player)
  for _, tag in ipairs(relic.tags) do
    if NO_USE_HERE[tag] then
      return false
    end
  end
  return not NO_USE_HERE[relic.id] and player:count(relic.id) < relic.most_copies
end

local function cards_for(player)
  local pool, cards = game.content("relics", "loot"), {}
  while #cards < CARDS and #pool > 0 do
    local relic = table.remove(pool, math.random(#pool))
    cards[#cards + 1] = is_of_use(relic, player) and relic.id or nil
  end
  return cards
end

local function take(player, relic)
  player.data.picks, player.data.first_card = player.data.picks - 1, nil
  player:give(relic)
end

-- One who closes the cards, or runs out of time, gets the first of them.
local function draft(player, is_late)
  if player.open_menu and not is_late then
    return
  elseif player.data.first_card then
    player:choose()
    take(player, player.data.first_card)
  elseif (player.data.picks or 0) > 0 then
    local cards = cards_for(player)
    player.data.first_card, player.data.picks = cards[1], cards[1] and player.data.picks or 0
    if cards[1] then
      local text = player.data.picks > 1 and tr("Another follows this one.") or tr("Later takes the first.")
      player:show_cards(tr("Draft a relic"), cards, function(relic)
        if player.data.first_card then
          take(player, relic)
        end
      end, { text = text })
    end
  end
end

local function put_out_hearts(room)
  storage.hearts_at = game.time + HEART_SECONDS
  for _, spring in ipairs(room:entities(game.Layer.PROP)) do
    if spring.definition.id == "arena:spring" and #room:near(spring.x, spring.y, 8, game.Layer.PICKUP) == 0 then
      room:spawn("base:great_heart", spring.x, spring.y)
    end
  end
end

local PHASES = {}

function PHASES.ready()
  if match.seconds() >= SECONDS.ready then
    for _, player in ipairs(game.players) do
      player:cure("waiting")
      player.immune_seconds = 0
    end
    game.rooms[1].locked = true
    game.players[1]:effect({ sound = "base:toll" })
    enter("fight")
  end
end

function PHASES.fight()
  for place, player in ipairs(game.players) do
    if player.data.rises_at and game.time >= player.data.rises_at then
      spawn(player, place)
      player.immune_seconds = SAFE_SECONDS
    end
  end
  if game.time >= storage.hearts_at then
    put_out_hearts(game.rooms[1])
  end
  local winner = match.rules().judge(game.rooms[1], match.seconds())
  if winner then
    end_round(winner)
  end
end

function PHASES.over()
  if match.seconds() >= SECONDS.over then
    game.winner = champion() or ""
    enter(game.winner == "" and "draft" or "done")
  end
end

function PHASES.draft()
  for _, player in ipairs(game.players) do
    draft(player, match.seconds() >= SECONDS.draft)
  end
  if #sides.members(nil, function(player) return (player.data.picks or 0) > 0 end) == 0 then
    match.next_round()
  end
end

local function note_fall(event)
  local player, killer = event.player, event.killer
  if storage.phase == "fight" and not player.data.sits_out then
    player.data.falls = (player.data.falls or 0) + 1
    if killer and killer.data.side and killer.team ~= player.team then
      killer.data.kills = (killer.data.kills or 0) + 1
      for _, each in ipairs(game.players) do
        each:tell(tr("{killer} has felled {name}.", { killer = killer.name, name = player.name }))
      end
    end
  end
  if storage.phase == "fight" then
    match.rules().fell(player)
    player.data.rises_at = match.rules().respawns and game.time + RESPAWN_SECONDS or nil
  end
  player.data.sits_out = nil
  sides.dress(player)
end

-- One who comes in the middle of a round of Last standing watches until the next.
local function admit(event)
  local player = event.player
  if storage.phase == "setup" or player.data.is_filler then
    return
  end
  player.data.picks = player.data.picks or math.min(MOST_OWED, storage.round - 1)
  sides.seat(player)
  spawn(player, #game.players)
  if storage.phase == "ready" then
    player:apply("waiting")
  elseif storage.phase == "fight" then
    player.data.sits_out = true
    player:kill()
  end
end

function match.listen()
  game.every(0.1, function()
    if PHASES[storage.phase] and game.players[1] then
      PHASES[storage.phase]()
    end
  end)
  game.on("floor_opened", function()
    if storage.phase == "opening" then
      get_ready()
    end
  end)
  game.on("damaged", function(event)
    if event.target.data.side and event.status == "" and storage.phase == "fight" then
      event.target.immune_seconds = MERCY_SECONDS
    end
  end)
  game.on("join", function(event)
    local is_alone = storage.phase ~= "setup" and storage.rules.teams == 0
    event.cancelled = is_alone and #(storage.colours or {}) >= sides.MOST_ALONE
    event.reason = tr("This match of all against all is full.")
  end)
  game.on("player_died", note_fall)
  game.on("player_joined", admit)
  game.on("player_returned", admit)
  game.on("player_left", function(event)
    if storage.phase == "fight" then
      match.rules().fell(event.player)
    end
  end)
end

return match
