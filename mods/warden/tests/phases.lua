game.test("it cracks at half health, in the middle of whatever it does", function(t)
  t.player.invulnerable = true
  local warden = t.player.room:spawn("warden", t.player.x + 120, t.player.y)
  game.wait(1)
  assert(not warden.data.cracked)
  warden.health = warden.max_health / 2 - 1
  game.wait(0.2)
  assert(warden.data.cracked and t:heard(t.player):find("cracks open"))
end)
