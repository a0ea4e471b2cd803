-- Run these with `torchfall mod test NAME`.

game.test("the creature's spit hurts", function(t)
  local player = t.player
  player.room:spawn("creature", player.x + 60, player.y)
  game.wait(2)
  assert(player.health < player.max_health, "the player was not hit")
end)

game.test("kills are counted", function(t)
  local player = t.player
  local creature = player.room:spawn("creature", player.x + 20, player.y)
  creature:behave(nil)
  t:hold(player, { use = true })
  game.wait(2)
  assert(t:hud(player):find("Kills: 1"), t:hud(player))
end)
