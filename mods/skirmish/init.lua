-- A small real-time strategy game. This file has the mode, and its clock. The others:
--   kinds, content                the numbers, and the definitions that are made from them
--   sides, seats, match           the two sides, who is on them, and the beginning and the end
--   field, sight                  what stands on the field, and who sees it
--   orders, units, work           giving orders, and carrying them out
--   buildings, training           spending gold
--   selection, commands           a player's hands
--   panel, signs, lessons         what a player is shown
--   opponent, opponent_army       the computer's play

require("content")
require("panel")
require("lessons")
local field, match, opponent = require("field"), require("match"), require("opponent")
local orders, seats, selection = require("orders"), require("seats"), require("selection")
local sides, sight, signs = require("sides"), require("sight"), require("signs")
local training = require("training")
local tr = game.tr

local LOOK_SECONDS, TURN_SECONDS = 0.3, 0.5

local function begin()
  match.begin()
  for _, player in ipairs(game.players) do
    seats.deal(player)
  end
  game.announce(tr("Skirmish"), tr("Raze every enemy hall."))
end

local function turn()
  for _, team in ipairs(sides.TEAMS) do
    training.advance(team, TURN_SECONDS)
    signs.update(team)
    if not sides.people(team)[1] then
      opponent.play(team)
    elseif not seats.may_change() and not storage[team].had_people then
      storage[team].had_people = true
    end
  end
  match.judge()
end

-- A soldier on guard goes for one who shoots at it from afar.
local function hurt(event)
  local piece, source = field.piece(event.target.id), event.source
  if piece then
    signs.alarm(piece)
    if piece.kind.is_soldier and source and not (piece.data.order or piece.foe or piece.data.post) then
      orders.send({ piece }, "assault", source.x, source.y)
    end
  end
end

local function died(event)
  local piece = field.piece(event.entity.id)
  if piece then
    field.drop(piece)
    local foe, tally = storage[sides.OTHER[piece.team] or ""], piece.kind.is_unit and "slain" or "razed"
    if foe then
      foe[tally] = foe[tally] + 1
    end
    if piece.kind.id == "hall" and not piece.data.progress then
      game.floors_cleared = game.floors_cleared + 1
    end
  end
end

local function left(event)
  local team = event.player.team
  selection.set(event.player, {})
  if storage[team] and not sides.people(team)[1] then
    sides.tell(sides.OTHER[team], tr("The computer commands {team} until somebody is back.", {
      team = sides.NAMES[team],
    }), "base:chat")
  end
end

-- All stands still while nobody is there.
local function while_played(step)
  return function()
    if storage.Blue and game.players[1] then
      step()
    end
  end
end

local function never()
  return false -- match.lua sets `game.winner`
end

game.mode("skirmish", {
  description = "Dig gold, build, and lead an army against the computer or your friends.",
  weight = 0.5, difficulties = { "Easy", "Normal", "Hard" }, floors_called = "Halls",
  without_mechanics = { "abilities", "attacks", "dash", "energy", "reactions", "shield", "synergies" },
  hidden_widgets = { "base:health", "base:coins", "base:party", "base:names", "base:prompt", "base:prompt_key" },
  won = never, lost = never,
  setup = function()
    field.forget()
    game.on("run_started", begin)
    game.on("resumed", field.forget)
    game.on("player_joined", function(event)
      if storage.Blue and not storage[event.player.team] then
        seats.deal(event.player)
      end
    end)
    game.on("player_returned", function(event)
      seats.take(event.player, event.player.team)
    end)
    game.on("player_left", left)
    game.on("damaged", hurt)
    game.on("died", died)
    game.every(LOOK_SECONDS, while_played(sight.look))
    game.every(TURN_SECONDS, while_played(turn))
  end,
})
