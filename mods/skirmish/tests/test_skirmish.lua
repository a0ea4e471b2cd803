-- Run these with `torchfall mod test skirmish`.

local field = require("field")

local ALONE, TWO = { mode = "skirmish" }, { mode = "skirmish", players = 2 }

local function place_of(piece)
  return { piece.entity.x, piece.entity.y }
end

game.test("workers dig, and build what is placed; a barracks trains what is paid for", function(t)
  game.wait(0.2)
  local x, y = table.unpack(place_of(field.pieces("Blue", "hall")[1]))
  t:press(t.player, "barracks")
  game.wait(0.1)
  t:point(t.player, x + 64, y)
  game.wait(0.1)
  assert(storage.Blue.gold == 50)
  game.wait(24)
  assert(field.finished("Blue", "barracks")[1] and storage.Blue.dug > 50)
  local gold = storage.Blue.gold - storage.Blue.dug
  t:press(t.player, "archer")
  t:press(t.player, "rider")
  game.wait(11)
  assert(#field.pieces("Blue", "archer") == 1 and storage.Blue.gold - storage.Blue.dug == gold - 55)
  assert(t:heard(t.player):find("Build a stable first"))
end, ALONE)

game.test("a player selects and orders only the units of its own side", function(t)
  game.wait(0.2)
  local blue, red = t.players[1], t.players[2]
  local x, y = storage.Blue.x, storage.Blue.y
  for _, player in ipairs({ blue, red }) do
    t:act(player, "select", { at = { x + 150, y + 150 }, dragged_from = { x - 150, y - 150 } })
    t:act(player, "order", { at = { x + (player == blue and 70 or -70), y } })
  end
  game.wait(5)
  assert(#blue.data.selected == 4 and #red.data.selected == 0)
  for _, worker in ipairs(field.pieces("Blue", "worker")) do
    assert(field.gap(worker, x + 70, y) < 24)
  end
  assert(t:screen(blue):find("4 idle"))
end, TWO)

game.test("the computer plays a side that has nobody, by the same prices", function(t)
  game.wait(0.2)
  game.wait(70)
  assert(field.pieces("Red", "barracks")[1] and #field.pieces("Red", "worker") > 4)
  local worth = storage.Red.gold
  for _, piece in ipairs(field.pieces("Red")) do
    worth = worth + piece.kind.cost
  end
  assert(worth <= 150 + 220 + 4 * 30 + storage.Red.dug)
  assert(#field.pieces(t.player.team) == 5)
end, ALONE)
