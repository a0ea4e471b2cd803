-- Attack a still foe with a slot until it dies. Gives the damage of the last hit.
local function slay(t, slot)
  local player, amount = t.player, nil
  local foe = player.room:spawn("base:skeleton", player.x + 24, player.y)
  foe:behave(function(self) self:wait(100) end)
  foe.health = 1
  foe:on("damaged", function(event) amount = event.amount end)
  t:hold(player, { slot = slot, use = true, aim = 0 })
  for _ = 1, 60 do
    game.wait(0.05)
    if not foe.alive then break end
  end
  t:hold(player, { slot = slot })
  game.wait(0.5)
  assert(not foe.alive, "the foe lives")
  return amount
end

game.test("three kills give a level, and more damage", function(t)
  t.player:give("gun")
  local gun, first = t.player:holding("gun"), slay(t, 2)
  slay(t, 2)
  assert(gun.level == 1, "too early")
  slay(t, 2)
  assert(gun.level == 2, "level " .. gun.level)
  local later = slay(t, 2)
  assert(math.abs(later - first * 1.2) < 0.01, first .. " then " .. later)
end, { hero_class = "base:knight" })

game.test("the sword's kills do not count", function(t)
  t.player:give("gun")
  for _ = 1, 3 do slay(t, 1) end
  local gun = t.player:holding("gun")
  assert(gun.level == 1 and gun.data.kills == nil)
end, { hero_class = "base:knight" })

game.test("with two copies, a kill counts once, for the one in hand", function(t)
  t.player:take_away("base:sword")
  t.player:give("gun")
  t.player:give("gun")
  slay(t, 1)
  assert(t.player:holding("gun").data.kills == 1)
  t:hold(t.player, { slot = 2 })
  game.wait(0.1)
  assert(t.player:holding("gun").data.kills == nil)
end, { hero_class = "base:knight" })

game.test("a gun that is dropped and taken again has its level", function(t)
  t.player:give("gun")
  t.player:holding("gun").level = 3
  t:hold(t.player, { slot = 2, drop = true })
  game.wait(1.5)
  assert(not t.player:holding("gun"))
  t.player:pick_up(t.player.room:near(t.player.x, t.player.y, 99, game.Layer.PICKUP)[1])
  game.wait(0.1)
  assert(t.player:holding("gun").level == 3)
end, { hero_class = "base:knight" })
