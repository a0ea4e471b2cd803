-- The peer of lua_enemies.py: at every so many steps, each walker turns towards a moving point.

local WALKERS, WARMING_STEPS, TIMED_STEPS = 1000, 60, 300
local REACH, SPEED, ABREAST = 40, 2, 32
local low, high = vector.new(-REACH - 8, -1, -REACH - 8), vector.new(REACH + 7, 1, REACH + 7)
local PERIOD = tonumber(core.settings:get("peer_period"))
local goal_x, goal_z, turns, walkers = 0, 0, 0, {}

core.register_node("peer:ground", {})
local function decide(object)
  local here = object:get_pos()
  local heading = math.atan2(goal_z - here.z, goal_x - here.x)
  object:set_velocity({ x = math.cos(heading) * SPEED, y = -1, z = math.sin(heading) * SPEED })
  turns = turns + 1
end

-- With no `on_step`, the engine never enters Lua for a walker. That is the faster way at any period.
core.register_entity("peer:walker", {
  initial_properties = {
    physical = true,
    collide_with_objects = false,
    static_save = false,
    collisionbox = { -0.3, -0.3, -0.3, 0.3, 0.3, 0.3 },
  },
})

local function time_steps()
  local step, began = 0, nil
  core.register_globalstep(function()
    step = step + 1
    goal_x, goal_z = math.cos(step / 60) * REACH / 2, math.sin(step / 60) * REACH / 2
    for index = step % PERIOD + 1, WALKERS, PERIOD do
      decide(walkers[index])
    end
    if step == WARMING_STEPS then
      began, turns = os.clock(), 0
    elseif step == WARMING_STEPS + TIMED_STEPS then
      local milliseconds = (os.clock() - began) * 1000 / TIMED_STEPS
      print(core.write_json({ milliseconds = milliseconds, decisions = turns / TIMED_STEPS }))
      core.request_shutdown()
    end
  end)
end

local function furnish()
  for x = low.x, high.x do
    for z = low.z, high.z do
      core.set_node(vector.new(x, 0, z), { name = "peer:ground" })
    end
  end
  for index = 0, WALKERS - 1 do
    local across, along = index % ABREAST / ABREAST, math.floor(index / ABREAST) / ABREAST
    local place = vector.new((2 * across - 1) * REACH, 0.85, (2 * along - 1) * REACH)
    walkers[index + 1] = core.add_entity(place, "peer:walker")
  end
  time_steps()
end

core.after(0, function()
  for x = low.x, high.x, 16 do -- with no player near, only such blocks are stepped
    for z = low.z, high.z, 16 do
      core.forceload_block(vector.new(x, 0, z), true)
    end
  end
  core.emerge_area(low, high, function(_, _, remaining)
    if remaining == 0 then core.after(1, furnish) end
  end)
end)
