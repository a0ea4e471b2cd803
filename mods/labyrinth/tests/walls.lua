game.test("it has walls, and room to fight", function(t)
  game.open_floor(1, { { x = 0, y = 0, type = "quiet", doors = 0, generator = "labyrinth" } })
  game.wait(0.1)
  local room = t.player.room
  local inside = (room.width // game.TILE - 4) * (room.height // game.TILE - 4)
  local open = #room:open_points()
  assert(open < inside - 20 and open > inside / 2, open)
end)
