game.test("a spark leaps to a second enemy", function(t)
  local player = t.player
  local first = player.room:spawn("base:skeleton", player.x + 60, player.y)
  local second = player.room:spawn("base:skeleton", player.x + 80, player.y + 36)
  first:behave(nil)
  second:behave(nil)
  player:give("storm_rod")
  for slot, gear in ipairs(player.slots) do
    if gear and gear.id == "storm_rod:storm_rod" then
      t:hold(player, { slot = slot, use = true })
    end
  end
  game.wait(0.3)
  assert(first.max_health - first.health == 10)
  assert(second.max_health - second.health == 6)
end)

game.test("with friendly fire, it leaps to a friend", function(t)
  local player, friend = t.players[1], t.players[2]
  game.wait(1) -- those who have just come in cannot be hurt
  player.room:spawn("base:skeleton", player.x + 60, player.y):behave(nil)
  friend:move_to(player.x + 70, player.y + 36)
  player:shoot("spark", 0)
  game.wait(0.3)
  assert(friend.max_health - friend.health == 6 and player.health == player.max_health)
end, { players = 2, friendly_fire = true })
