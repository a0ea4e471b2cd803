game.hero_class("monk", { sprite = "base:knight", weapons = { "stick" } })
game.weapon("stick", { sprite = "base:sword" })
game.on("run_started", function() game.players[1].room:spawn("base:statue", 90, 90) end)
game.on("monks:hang", function() while true do end end)
