-- Arena: heroes against heroes, round by round, with a draft of relics in between.
--
--   sides.lua   who is on which side, and bots      match.lua   the rounds and the draft
--   ring.lua    the game "Last standing"            flags.lua   the game "Capture the flag"
--   setup.lua   the window before a match           board.lua   the scores
--
-- All that must outlast a reload is in `storage`, and in the players' `data`.

local board, match, setup = require("board"), require("match"), require("setup")

for _, map in ipairs(match.MAPS) do
  game.floor_plan(map.id, {
    name = map.name, mode = "arena", ambient = map.ambient,
    ground = ("base:%s_floor"):format(map.theme), wall = ("base:%s_wall"):format(map.theme),
    pit = ("base:%s_pit"):format(map.theme), paving = ("base:%s_paving"):format(map.theme),
    music = "base:music_" .. map.theme, music_layer = ("base:music_%s_fight"):format(map.theme),
    plan = function()
      return { { x = 0, y = 0, type = "arena", doors = 0, generator = map.id } }
    end,
  })
end

game.mode("arena", {
  description = "Fight each other, or bots, in teams or all against all. Draft relics between rounds.",
  floors_called = "Rounds", difficulties = { "Easy", "Normal", "Hard" }, saved = false,
  revival_hint = "You are back soon",
  hidden_widgets = { "base:coins", "base:party", "base:objective" },
  setup = function()
    storage.phase, storage.round, storage.wins = "setup", 0, {}
    match.listen()
    setup.listen()
    board.listen()
  end,
  won = function() return false end, -- `game.winner` ends it
  lost = function() return false end,
})
