-- Run `torchfall play --sandbox`, and type /spawn creature in chat.
-- Save this file, or paint over sprites/creature.png, and the running game follows.

game.enemy("creature", {
  sprite = "creature",
  description = "Runs up to you, and spits.",
  health = 24,
  speed = 50,
  behaviour = function(self)
    while true do
      self:chase({ seconds = 3, within = 70 })
      self:telegraph(0.5)
      self:shoot("base:bolt", self:angle_to_player(), { count = 3, spread = 30 })
      self:wait(0.8, { animation = "attack" })
    end
  end,
})

game.on("enemy_died", function(event)
  storage.kills = (storage.kills or 0) + 1
end)

game.hud_widget("kills", {
  text = function(player)
    return "Kills: " .. (storage.kills or 0)
  end,
})
