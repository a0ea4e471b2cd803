local PARTY = { players = 3, mode = "base:crawl" }

local function open(t)
  t:say(t.player, "/skip")
  game.wait(0.5)
  assert(game.floor == 1 and t:screen(t.players[2]):find("Yes: 1"), t:screen(t.players[2]))
end

local function closed_on(t, floor)
  game.wait(1)
  assert(game.floor == floor, "on floor " .. game.floor)
  assert(not t:screen(t.player):find("Skip this floor"))
end

game.test("a majority skips the floor", function(t)
  open(t)
  t:press(t.players[2], "yes")
  closed_on(t, 2)
end, PARTY)

game.test("a majority keeps the floor", function(t)
  open(t)
  t:press(t.players[2], "no")
  t:press(t.players[3], "no")
  closed_on(t, 1)
end, PARTY)

game.test("one player cannot vote twice, and time runs out", function(t)
  open(t)
  t:press(t.player, "yes")
  game.wait(20)
  closed_on(t, 1)
  assert(t:heard(t.player):find("failed"))
end, PARTY)

game.test("those who leave are not counted", function(t)
  open(t)
  t:leave(t.players[2])
  t:leave(t.players[3])
  closed_on(t, 2)
end, PARTY)
