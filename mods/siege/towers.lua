-- Building, upgrading and selling. Any prop with the tag `for_sale` is in the menu.

local tr, trn = game.tr, game.trn

local REFUND, DISCOUNT = 0.7, 0.2

game.unlock("salvage", {
  icon = "icon_hammer", price = 30, mode = "siege",
  description = "In Siege, sell a tower for all that it has cost.",
})
game.unlock("masonry", {
  icon = "icon_up", price = 60, mode = "siege",
  description = "In Siege, get a fifth of each upgrade's price back.",
})

local function stats(tower)
  local sensor, shooter = tower:get("sensor"), tower:get("shooter")
  local damage = shooter.damage or game.find("projectiles", shooter.projectile).damage
  return tr("{damage} damage every {seconds} s, range {tiles} tiles.", {
    damage = damage, seconds = shooter.cooldown, tiles = ("%.1f"):format(sensor.reach / game.TILE),
  })
end

local function refuse(player, price)
  player:tell(trn("That costs {n} coin, and you have {coins}.", "That costs {n} coins, and you have {coins}.", price, {
    coins = player.coins,
  }))
  player:effect({ sound = "base:deny" })
end

local function place(player, kind)
  if player.coins < kind.price then
    return refuse(player, kind.price)
  end
  player:show_cursor(kind.id, function(x, y)
    if player.coins < kind.price then
      return refuse(player, kind.price)
    end
    player.coins = player.coins - kind.price
    local tower = player.room:spawn(kind.id, x, y)
    tower:add({
      obstacle = {},
      interactive = { verb = "Upgrade or sell", reach = 20, optional = true },
    })
    tower.data.spent = kind.price
    player:add_to_counter("siege:towers_built")
    tower:effect("base:dust", "build")
  end, { tiles = { game.current_floor_plan.ground } })
end

game.action("build", {
  keys = { "b" }, pad = "pad_face_b", mode = "siege", hint = true,
  run = function(player)
    local options, icons, notes, kinds = {}, {}, {}, {}
    for index, kind in ipairs(game.content("props", "for_sale")) do
      options[index] = tr("{tower}: {price}", { tower = kind.name, price = kind.price })
      icons[index] = kind.sprite
      notes[index] = tr("{about} {stats}", { about = kind.description, stats = stats(kind) })
      kinds[options[index]] = kind
    end
    player:show_menu(tr("Build"), options, function(option)
      place(player, kinds[option])
    end, { text = trn("You have {n} coin.", "You have {n} coins.", player.coins), icons = icons, notes = notes })
  end,
})

game.on("interacted", function(event)
  local player, tower = event.player, event.entity
  local spent, step = tower.data.spent, tower:get("upgrades")
  if not spent then
    return
  end
  local refund = player:has_unlock("salvage") and spent or math.floor(spent * REFUND)
  local sell = tr("Sell for {price}", { price = refund })
  local options, icons, notes = { sell }, { "base:ui_coin" }, { tr("It is taken down.") }
  if step then
    table.insert(options, 1, tr("Upgrade for {price}", { price = step.price }))
    table.insert(icons, 1, "icon_up")
    table.insert(notes, 1, tr("Then: {stats}", { stats = stats(game.find("props", step.into)) }))
  end
  player:show_menu(tower.definition.name, options, function(option)
    if not tower.alive or tower.data.spent ~= spent then
      player:tell(tr("A friend has seen to that tower first."))
    elseif option == sell then
      player.coins = player.coins + refund
      player.room:effect(tower.x, tower.y, "base:dust", "sell")
      tower:remove()
    elseif step and tower:upgrade(player) then
      local rebate = player:has_unlock("masonry") and math.floor(step.price * DISCOUNT) or 0
      player.coins = player.coins + rebate
      tower.data.spent = spent + step.price - rebate
      tower:effect("base:sparkle", "upgrade")
    elseif step then
      refuse(player, step.price)
    end
  end, { text = stats(tower), icons = icons, notes = notes })
end)
