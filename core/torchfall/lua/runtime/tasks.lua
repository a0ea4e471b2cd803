-- What sleeps and wakes: behaviours, which wait for their orders, and `game.start`'s coroutines.
-- Plain orders are gathered as numbers for a kernel. Any other is a call to the server.

local guard, handles, server = require("guard"), require("handles"), require("server")
local wire = require("wire")

local error, getmetatable, next, type = error, getmetatable, next, type
local resume, status, yield = coroutine.resume, coroutine.status, coroutine.yield
local pack, rep, unpack, spread = string.pack, string.rep, string.unpack, table.unpack
local class_of, set_class = debug.getmetatable, debug.setmetatable
local ask, hot = server.ask, handles.hot

local SLEEP = {} -- what our own yields begin with, so that a mod's coroutines can pass them on
local WAIT, CHASE, FLEE = 1, 2, 3
local RUSH <const> = 6
local LARGEST <const> = 1e6
local FASTEST <const> = 1e4

local tasks = { SLEEP = SLEEP }
local behaviours = {} -- by slot, and by ~slot, which is how one that reached its aim is named
local current, plain_for, is_started -- `plain_for` is the entity, unless it shows an animation
local orders, length = {}, 0

function tasks.current()
  return current
end

function server.hear.dismissed(slots)
  for index = 1, #slots do
    local task = behaviours[slots[index]]
    if task then
      behaviours[task.slot], behaviours[~task.slot], task.dismissed = nil, nil, true
      plain_for = task ~= current and plain_for or nil
    end
  end
end

function handles.order(name)
  return function(self, ...)
    local task = current
    if type(self) ~= "table" or not getmetatable(self) then
      error("call it with a colon, as in self:" .. name .. "(...)", 0)
    elseif not task or self ~= task.entity then
      error(name .. " is an order, which only the entity's own behaviour gives; see behave", 0)
    elseif not task.dismissed then
      task.plain_for = not ask("order", self, name, ...) and self or nil
    end
    return yield(SLEEP) < 0
  end
end

local function note(task, order, seconds, first, second)
  local at = length
  orders[at + 1], orders[at + 2], orders[at + 3] = task.slot, order, seconds
  orders[at + 4], orders[at + 5], length = first, second, at + 5
end

local function give(order, seconds, first, second)
  note(current, order, seconds, first, second)
  return yield(SLEEP) < 0
end

local function within(value, low, high)
  return type(value) == "number" and value >= low and value <= high
end

-- Called on every tick, so its numbers are checked by `run`, whose instructions are not counted.
local steer = handles.order("steer")
function handles.entity_methods.steer(self, angle, speed, more)
  local name = self == plain_for and not more and yield(SLEEP, true, angle, speed)
  if name then
    return name < 0
  end
  return steer(self, angle, speed, more)
end

local rush = handles.order("rush")
function handles.entity_methods.rush(self, angle, speed, seconds, more)
  if self == plain_for and not more and within(angle, -LARGEST, LARGEST)
    and within(speed, 0, FASTEST) and within(seconds, 0, LARGEST)
  then
    return give(RUSH, seconds, angle, speed)
  end
  return rush(self, angle, speed, seconds, more)
end

-- An order that is plain when it is given nothing but its seconds.
local function timed(name, order, distance)
  local by_server = handles.order(name)
  handles.entity_methods[name] = function(self, given, more)
    local seconds = given
    if type(given) == "table" and next(given) == "seconds" and not next(given, "seconds") then
      seconds = given.seconds
    end
    if self == plain_for and not more and within(seconds, 0, LARGEST) then
      return give(order, seconds, distance, 1)
    end
    return by_server(self, given, more)
  end
end

timed("wait", WAIT, 0)
timed("chase", CHASE, -1)
timed("flee", FLEE, LARGEST)

local function enlist(slot, entity, behaviour)
  local class = class_of(entity)
  local task = { slot = slot, entity = entity, plain_for = entity, class = class }
  task.hot_class = class == hot.usual and hot.class or class
  task.thread = guard.thread(function()
    behaviour(entity)
  end)
  behaviours[slot], behaviours[~slot] = task, task
end

local function conclude(task, ok, problem, ended)
  current, plain_for = nil, nil
  if ok and status(task.thread) == "suspended" then -- a bare yield lasts for one tick
    note(task, WAIT, 0, 0, 1)
  else
    guard.watch(true)
    local fault = not ok and guard.autopsy(task.thread, problem) or {}
    guard.watch(false)
    ended[#ended + 1] = { task.slot, fault.where, fault.message }
  end
end

-- Gives the plain orders as bytes, and the slot and any fault of each behaviour that has ended.
function tasks.run(newcomers, packed)
  for index = 1, #newcomers, 3 do
    enlist(newcomers[index], newcomers[index + 1], server.functions[newcomers[index + 2]])
  end
  local count = #packed // 8
  local due, ended, fields = { unpack(rep("d", count), packed) }, {}, hot.fields
  length, hot.is_current = 0, true
  guard.watch(false)
  for index = 1, count, 3 do
    local name = due[index]
    local task = behaviours[name]
    if task then
      local thread, entity = task.thread, task.entity
      current, plain_for, hot.entity = task, task.plain_for, entity
      if hot.is_current then
        fields.x, fields.y = due[index + 1], due[index + 2]
      end
      set_class(entity, task.hot_class)
      local ok, signal, steers, angle, speed = resume(thread, name)
      while steers and signal == SLEEP do
        if type(angle) == "number" and type(speed) == "number"
          and angle >= -LARGEST and angle <= LARGEST and speed >= 0 and speed <= FASTEST
        then
          local at = length
          orders[at + 1], orders[at + 2], orders[at + 3] = task.slot, RUSH, 0
          orders[at + 4], orders[at + 5], length = angle, speed, at + 5
          break
        end
        ok, signal, steers, angle, speed = resume(thread, false)
      end
      set_class(entity, task.class)
      if signal ~= SLEEP then
        conclude(task, ok, signal, ended)
      end
    end
  end
  current, plain_for, hot.entity = nil, nil, false
  return wire.bytes(pack(rep("d", length), spread(orders, 1, length))), ended
end

function tasks.start(body)
  if type(body) ~= "function" then
    error("game.start takes a function, not a " .. type(body), 0)
  end
  local thread = guard.thread(body)
  local function go_on()
    is_started = true
    local ok, signal, seconds = resume(thread)
    is_started = false
    if not ok then
      error(guard.autopsy(thread, signal), 0)
    elseif status(thread) == "suspended" then
      ask("call", nil, "after", signal == SLEEP and seconds or 0, go_on)
    end
  end
  guard.made_of[go_on] = { body, maker = "start" }
  ask("call", nil, "after", 0, go_on)
end

function tasks.wait(seconds)
  if current then
    current.entity:wait(seconds)
  elseif not is_started then
    error("only a behaviour, or a function given to game.start, can wait", 0)
  elseif not within(seconds, 0, LARGEST) then
    error("seconds must be a number from 0 to 1000000", 0)
  else
    yield(SLEEP, seconds)
  end
end

return tasks
