local function descend()
  game.emit("floor_cleared")
  game.wait(0.5)
  return game.current_floor_plan.id
end

game.test("it lies between the second floor and the third", function(t)
  assert(descend() ~= "cellar:cellar" and game.floor == 2)
  assert(descend() == "cellar:cellar" and game.floor == 2)
  assert(t:screen(t.player):find("Floor 2+", 1, true), t:screen(t.player))
  assert(descend() ~= "cellar:cellar" and game.floor == 3)
end, { mode = "base:crawl" })

game.test("it has its own foes and boss, and its stairs lead on", function(t)
  local player = t.player
  player.invulnerable = true
  descend()
  descend()
  for _, stop in ipairs({ { "fight", "cellar:cellar_rat" }, { "exit", "cellar:cooper" } }) do
    t:go_to(player, stop[1])
    game.wait(4)
    local foe = assert(player:nearest_foe(), "nothing in " .. stop[1])
    assert(foe.definition.id == stop[2], foe.definition.id)
    for _ = 1, 12 do
      for _, each in ipairs(player.room:entities(game.Layer.ENEMY)) do each:kill() end
      game.wait(1)
    end
  end
  local stairs
  for _, each in ipairs(player.room:entities()) do
    if each.definition.id == "base:stairs" then stairs = each end
  end
  player:move_to(stairs.x, stairs.y)
  game.wait(0.2)
  t:hold(player, { interact = true })
  game.wait(5)
  assert(game.floor == 3, table.concat(t:options(player), ", ") .. t:heard(player))
end, { mode = "base:crawl" })
