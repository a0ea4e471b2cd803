-- Co-op tower defence. Towers and creeps are in content/, the maps in rooms/, and the waves in
-- levels/, which the plugin `levels` plays. What is left for Lua is here and in towers.lua.

local tr = game.tr

local levels = game.plugin("levels")
require("towers")

local HEALTH_PER_ALLY = 0.8 -- since every player earns each bounty, and builds with it
local HEALTH_PER_WAVE = { 0, 0.12, 0.35 } -- by level
local GIANT_LIVES, COINS_PER_SECOND_SAVED = 5, 0.5

local WAR_CHEST = 30

game.unlock("war_chest", {
  icon = "base:chest", price = 30, mode = "siege",
  description = ("In Siege, start each level with %d more coins."):format(WAR_CHEST),
})

local function has_tag(entity, wanted)
  for _, tag in ipairs(entity.definition.tags) do
    if tag == wanted then
      return true
    end
  end
end

local function pay_all(coins)
  for _, player in ipairs(game.players) do
    player.coins = player.coins + math.floor(coins)
  end
end

local function wound_heart(event)
  event.lives = has_tag(event.enemy, "giant") and GIANT_LIVES or 1
  for _, heart in ipairs(event.enemy.room:entities(game.Layer.PROP)) do
    if has_tag(heart, "heart") then
      heart:animate("hurt")
      heart:effect({ sound = "heart_hit", shake = 4 })
      game.after(0.4, function()
        heart:animate(levels.progress().lives > 0 and "" or "broken")
      end)
    end
  end
end

local function sound(name)
  return function()
    game.players[1]:effect({ sound = name })
  end
end

game.mode("siege", {
  description = "Build towers and fight side by side, to keep the waves from the heart.",
  floors_called = "Levels",
  setup = function()
    game.on("level_started", function(event)
      event.room.music = "music_siege"
      game.after(0.1, function() -- once each player has the level's own coins
        for _, player in ipairs(game.players) do
          player.coins = player.coins + (player:has_unlock("war_chest") and WAR_CHEST or 0)
        end
      end)
    end)
    game.on("spawned", function(event)
      local creep = event.entity
      if creep.layer == game.Layer.ENEMY then
        local ramp = 1 + HEALTH_PER_WAVE[math.min(game.floor, 3)] * levels.progress().wave
        creep.health = creep.health * ramp * (1 + HEALTH_PER_ALLY * (#game.players - 1))
      end
    end)
    game.on("enemy_died", function(event)
      pay_all(game.find("enemies", event.enemy.definition.id).threat)
    end)
    game.on("life_lost", wound_heart)
    game.on("wave_started", sound("horn"))
    game.on("wave_cleared", sound("wave_clear"))
    -- `won` and `lost` are asked on every tick, so they read what this notes.
    game.every(0.2, function()
      local now = levels.progress()
      storage.held, storage.fallen = now.won, now.lives == 0
    end)
  end,
  won = function()
    return storage.held
  end,
  lost = function()
    return storage.fallen
  end,
})

game.action("call_wave", {
  name = "Call the wave", keys = { "n" }, pad = "pad_lstick", mode = "siege", hint = true,
  when = function()
    return levels.progress().next_wave_at ~= nil
  end,
  run = function()
    pay_all(levels.call_wave() * COINS_PER_SECOND_SAVED)
  end,
})

local function widget(id, icon, text)
  game.hud_widget(id, { icon = icon, mode = "siege", text = text })
end

widget("wave", "icon_wave", function()
  local now = levels.progress()
  return tr("Wave {wave}/{waves}", { wave = now.wave, waves = now.waves })
end)
widget("lives", "icon_life", function()
  return tr("Lives {lives}", { lives = levels.progress().lives })
end)
widget("coins", "base:ui_coin", function(player)
  return tr("Coins {coins}", { coins = player.coins })
end)
