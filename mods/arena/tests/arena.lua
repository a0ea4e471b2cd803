-- Run these with `torchfall mod test arena`.

local TWO = { mode = "arena", players = 2 }

local function until_phase(phase)
  repeat
    game.wait(0.1)
  until storage.phase == phase
end

local function start(t, ...)
  game.wait(0.1)
  t:press(t.player, "fighters", 2)
  for _, button in ipairs({ ... }) do
    t:press(t.player, button)
    game.wait(0.1)
  end
  t:press(t.player, "start")
  until_phase("fight")
  return t.players[1], t.players[2]
end

game.test("the last side standing wins the round, and the loser drafts twice", function(t)
  local ada, ben = start(t)
  ben:damage(999, { source = ada })
  until_phase("draft")
  assert(storage.wins.Red == 1 and t:screen(ben):find("Kills"))
  game.wait(0.2)
  local wanted = t:options(ada)[2]
  t:pick(ada, wanted)
  until_phase("ready")
  assert(ada:count(wanted) == 1 and #ada.relics == 1 and ben.alive)
  assert(#ben.relics == 2 or ben:count(ben.relics[1].id) == 2)
end, TWO)

game.test("the ring ends a round in which nobody fights", function(t)
  local ada = start(t, "teams 0")
  ada:move_to(table.unpack(ada.room.centre))
  until_phase("over")
  assert(storage.wins[ada.name] == 1)
end, TWO)

game.test("a flag is taken, dropped, saved and captured", function(t)
  local red, blue = start(t, "game flags")
  local flag, home = assert(game.entity(storage.flags.Blue.id)), assert(game.entity(storage.flags.Red.pad))
  local function go(player, to)
    player:move_to(to.x, to.y)
    game.wait(0.25)
  end
  go(red, flag)
  assert(t:screen(red):find("Home") and not t:screen(blue):find("Home"))
  red:move_to(table.unpack(red.room.centre))
  red:kill()
  game.wait(0.25)
  go(blue, flag)
  assert(t:heard(red):find("has saved the Blue flag"))
  game.wait(4)
  for _ = 1, 2 do
    go(red, flag)
    go(red, home)
  end
  assert(storage.wins.Red == 1)
end, TWO)

game.test("bots fill four teams, and only the first player sets the rules", function(t)
  game.wait(0.1)
  assert(not pcall(t.press, t, t.players[2], "teams 3"))
  start(t, "teams 4")
  assert(#game.players == 4 and game.players[4].is_bot and game.players[4].team == "Gold")
end, TWO)
