-- A room generator. Paint what you like: the game sees to it that every door can be reached.

local CELL = 4 -- tiles from one wall to the next

local function generate(layout)
  local first = game.BORDER + CELL - 1
  for x = first, layout.width - first - 1, CELL do
    for y = first, layout.height - first - 1, CELL do
      -- From each corner of the grid, a wall runs one way. `math.random` follows the seed.
      local way = ({ { CELL, 0 }, { -CELL, 0 }, { 0, CELL }, { 0, -CELL } })[math.random(4)]
      if math.random() < 0.25 then
        layout:place("base:brazier", x, y)
      else
        layout:paint("wall", game.line({ x, y }, { x + way[1], y + way[2] }))
      end
    end
  end
  local x, y = table.unpack(layout.centre)
  layout:paint("paving", game.rectangle(x - 1, y - 1, 3, 3))
end

game.room_generator("labyrinth", {
  generate = generate,
  types = { "fight" },
  width = { 27, 27 },
  height = { 19, 23 },
  weight = 2,
})
