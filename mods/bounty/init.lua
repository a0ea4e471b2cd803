-- A change to the rules, with a setting, a HUD widget and a chat command.

local tr, trn = game.tr, game.trn

local COINS = game.setting("coins", { default = 1, min = 0, max = 20, description = "For each kill." })
local STREAK = game.setting("streak", {
  default = 5, min = 2, max = 50, description = "Kills without a wound that double it.",
})
local DOUBLE = tr("Double bounty!")

-- `storage` lasts for the run, through every reload. It holds ids, and never entities.
local function record(player)
  storage[player.id] = storage[player.id] or { streak = 0, earned = 0 }
  return storage[player.id]
end

game.on("enemy_died", function(event)
  for _, player in ipairs(game.players) do
    if player == event.killer then
      local own = record(player)
      own.streak = own.streak + 1
      local coins = own.streak > STREAK and 2 * COINS or COINS
      own.earned, player.coins = own.earned + coins, player.coins + coins
    end
  end
end)

game.on("damaged", function(event)
  if event.target.layer == game.Layer.PLAYER then
    record(event.target).streak = 0
  end
end)

game.hud_widget("streak", {
  icon = "base:ui_coin",
  text = function(player)
    local streak = record(player).streak
    return streak >= STREAK and DOUBLE or tr("Streak {kills}/{goal}", { kills = streak, goal = STREAK })
  end,
})

game.chat_command("bounty", {
  description = "Shows what your kills have earned.",
  run = function(player)
    return trn("Your kills have earned {n} coin.", "Your kills have earned {n} coins.", record(player).earned)
  end,
})
