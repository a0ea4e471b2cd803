game.test("it walks right, down, left and up, five tiles each", function(t)
  t.player.invulnerable = true
  local x, y = 60, 180
  local ferret = t.player.room:spawn("ferret", x, y)
  for side, corner in ipairs({ { 80, 0 }, { 80, -80 }, { 0, -80 }, { 0, 0 } }) do
    repeat
      game.wait(0)
    until ferret.data.tiles == 5 * side
    assert(math.abs(ferret.x - x - corner[1]) + math.abs(ferret.y - y - corner[2]) < 3, side)
  end
end)

game.test("a touch deals 15", function(t)
  t.player.room:spawn("ferret", 60, 180):behave(nil)
  game.wait(1)
  t.player:move_to(60, 180)
  game.wait(0.1)
  assert(t.player.max_health - t.player.health == 15)
end)

game.test("the seventh tile brings a stone that deals 10", function(t)
  local ferret = t.player.room:spawn("ferret", 80, 150)
  ferret.touch_damage = 0
  for index, player in ipairs(t.players) do -- a ring around the seventh tile
    local dx, dy = game.offset(45 * index, 50)
    player:move_to(160 + dx, 118 + dy)
  end
  local hits = {}
  game.on("damaged", function(event)
    hits[#hits + 1] = { amount = event.amount, tiles = ferret.data.tiles }
  end)
  repeat
    game.wait(0)
  until ferret.data.tiles == 13
  assert(#hits == 1 and hits[1].amount == 10 and hits[1].tiles == 7)
end, { players = 8 })
