local function slay(player, count)
  for _ = 1, count do
    player.room:spawn("base:bat", 60, 60):damage(1000, { source = player })
    game.wait(0.05)
  end
end

game.test("a streak doubles the bounty, and a wound ends it", function(t)
  slay(t.player, 6)
  assert(t:hud(t.player):find("Double bounty"))
  t:say(t.player, "/bounty")
  game.wait(1)
  assert(t:heard(t.player):find("earned 7 coins"))
  t.player:damage(1)
  game.wait(0.1)
  assert(t:hud(t.player):find("Streak 0/5"))
end)
