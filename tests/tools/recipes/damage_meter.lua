local function shows(t, player, amount)
  local screen = t:screen(t.player)
  assert(screen:find(player.name .. "\n" .. amount .. "\n", 1, true)
    or screen:find(player.name .. "\n" .. amount .. "$"), screen)
end

game.test("each player has a sum, without overkill", function(t)
  local a, b = t.players[1], t.players[2]
  assert(not t:screen(a):find("Damage"))
  local foe = a.room:spawn("base:skeleton", 60, 60)
  foe:damage(5, "plain", { source = a })
  game.wait(0.3)
  shows(t, a, 5)
  local left = foe.health
  foe:damage(999, "plain", { source = b })
  game.wait(0.3)
  shows(t, b, math.floor(left + 0.5))
  shows(t, a, 5)
end, { players = 2 })

game.test("a real swing counts, and a barrel does not", function(t)
  local me = t.player
  me.room:spawn("base:barrel", 60, 60):damage(5, "plain", { source = me })
  game.wait(0.3)
  assert(not t:screen(me):find("Damage"))
  local foe = me.room:spawn("base:golem", me.x + 24, me.y)
  t:hold(me, { use = true })
  game.wait(0.1)
  t:hold(me)
  game.wait(0.4)
  assert(foe.health < foe.max_health)
  shows(t, me, math.floor(foe.max_health - foe.health + 0.5))
end)

game.test("a pet's hit counts for its master", function(t)
  local pet = t.player.room:spawn("base:barrel", 100, 60)
  pet.master = t.player
  t.player.room:spawn("base:skeleton", 60, 60):damage(7, "plain", { source = pet })
  game.wait(0.3)
  shows(t, t.player, 7)
end)
