local function pets_of(player)
  local found = {}
  for _, thing in ipairs(player.room:entities()) do
    if thing.definition.id == "coin_pet:rat" and thing.master == player then
      found[#found + 1] = thing
    end
  end
  return found
end

game.test("it fetches a far coin, and comes back", function(t)
  local player = t.player
  game.wait(0.1)
  local pet, coins = assert(pets_of(player)[1], "no pet"), player.coins
  local coin = player.room:spawn("base:coin", player.x + 120, player.y)
  game.wait(0.3)
  assert(coin.alive and player.coins == coins, "it must walk there first")
  game.wait(4)
  assert(not coin.alive and player.coins == coins + 1, "coins: " .. player.coins)
  assert(pet:distance_to(player) <= 32)
end)

game.test("each follows its own player to a room, and all to a floor", function(t)
  game.wait(0.1)
  local one, two = t.players[1], t.players[2]
  local pet, start = pets_of(one)[1], one.room
  t:go_to(one, "shop")
  game.wait(0.5)
  assert(one.room ~= start and pet.room == one.room)
  assert(two.room == start and #pets_of(two) == 1)
  game.emit("floor_cleared")
  game.wait(1)
  assert(game.floor == 2 and pets_of(one)[1] == pet and #pets_of(two) == 1)
  local coin = one.room:spawn("base:coin", one.x + 60, one.y)
  game.wait(3)
  assert(not coin.alive, "it still fetches")
end, { mode = "base:crawl", players = 2 })

game.test("it walks after its player", function(t)
  game.wait(0.1)
  local pet = pets_of(t.player)[1]
  t.player:move_to(t.player.x - 120, t.player.y)
  game.wait(3)
  assert(pet:distance_to(t.player) <= 32)
end)
