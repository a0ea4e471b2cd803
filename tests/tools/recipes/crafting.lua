game.test("drops are gathered, and spent on gear", function(t)
  local me, data = t.player, t.player.data
  local kills = 0
  while (data.fang or 0) < 3 or (data.ice or 0) < 1 do
    me.room:spawn("base:bat", me.x + 60, me.y):kill()
    kills = kills + 1
    game.wait(1)
    for _, drop in ipairs(me.room:entities(game.Layer.PICKUP)) do me:move_to(drop.x, drop.y) end
    game.wait(0.5)
    me:move_to(table.unpack(me.room.centre))
    assert((data.fang or 0) + (data.ice or 0) == kills)
  end
  local fangs, ice = data.fang, data.ice
  t:act(me, "craft")
  game.wait(0.2)
  assert(t:screen(me):find(fangs .. "/3"), t:screen(me))
  t:press(me, "Spear")
  game.wait(0.2)
  assert(me:count("base:spear") == 1)
  assert(data.fang == fangs - 3 and data.ice == ice - 1)
  assert(t:screen(me):find(fangs - 3 .. "/3"))
  t:press(me, "Close")
  game.wait(0.2)
  assert(not t:screen(me):find("Crafting"))
end)

game.test("nothing is made from nothing", function(t)
  t:act(t.player, "craft")
  game.wait(0.2)
  local _, why = pcall(t.press, t, t.player, "Spear")
  assert(tostring(why):find("is shown 'Close'"), why)
  game.wait(0.2)
  assert(t.player:count("base:spear") == 0)
end)
