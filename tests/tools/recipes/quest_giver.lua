local function talk(t)
  for _, each in ipairs(t.player.room:entities()) do
    if each.definition.id == "quest_giver:maud" then t.player:move_to(each.x, each.y - 12) end
  end
  game.wait(0.2)
  t:hold(t.player, { interact = true })
  game.wait(0.2)
  assert(t.player.open_menu, "Maud does not speak")
end

local function pick(t, option)
  t:pick(t.player, option or t:options(t.player)[1])
  game.wait(0.2)
end

local function slay(t, count)
  for _ = 1, count do t.player.room:spawn("base:bat", 60, 60):kill() end
  game.wait(0.3)
end

game.test("the quest is given, tracked, and paid once", function(t)
  talk(t)
  assert(t.player.open_menu.portrait == "base:cultist")
  pick(t)
  pick(t, "I will")
  slay(t, 2)
  assert(t:hud(t.player):find("2/5"), t:hud(t.player))
  talk(t)
  assert(t:heard(t.player):find("3 to go"))
  pick(t)
  slay(t, 4)
  assert(t:hud(t.player):find("Return to Maud"))
  local coins = t.player.coins
  talk(t)
  pick(t)
  assert(t.player.coins == coins + 30)
  talk(t)
  assert(t:heard(t.player):find("no more work") and t.player.coins == coins + 30)
end, { mode = "base:crawl" })

game.test("a refused quest is not tracked", function(t)
  talk(t)
  pick(t)
  pick(t, "Not now")
  slay(t, 1)
  assert(not t:hud(t.player):find("Foes slain"))
end, { mode = "base:crawl" })
