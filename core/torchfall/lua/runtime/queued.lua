-- An entity's methods that give nothing back, and change nothing that Lua reads without asking.
-- They wait for the next message to the server, so that each costs no trip. Only a call that cannot
-- be wrong does: its names have been accepted before, and its numbers are in range.

local guard, handles, server = require("guard"), require("handles"), require("server")

local class_of, next, pack, type = debug.getmetatable, next, string.pack, type
local math_type, key_of, here, queue = math.type, handles.key_of, guard.here, server.queue

local LARGEST <const> = 1e6
local MOST_IN_A_VOLLEY <const> = 360
local USUAL <const> = -1

-- In msgpack: an array of the method, the entity's key, the line, two names and five numbers.
local function note(name, key, first, second, a, b, c, d, e)
  queue(pack(
    ">BBs1Bi8Bs2Bs4Bs4BdBdBdBdBd", 0x9a, 0xd9, name, 0xd3, key, 0xda, here(), 0xdb, first,
    0xdb, second, 0xcb, a, 0xcb, b, 0xcb, c, 0xcb, d, 0xcb, e
  ))
end

local function within(value, low, high)
  return type(value) == "number" and value >= low and value <= high
end

local function volley(options)
  local count, spread, speed, damage = 1, 0, USUAL, USUAL
  if options == nil then
    return count, spread, speed, damage
  elseif type(options) ~= "table" or class_of(options) then
    return nil
  end
  for name, value in next, options do
    if not within(value, 0, LARGEST) then
      return nil
    elseif name == "count" and math_type(value) == "integer" and value <= MOST_IN_A_VOLLEY then
      count = value
    elseif name == "spread" then
      spread = value
    elseif name == "speed" then
      speed = value
    elseif name == "damage" then
      damage = value
    else
      return nil
    end
  end
  return count, spread, speed, damage
end

-- `try` queues a call if it can. Its first `names` arguments are names, and the second may be nil.
local function define(name, names, try)
  local by_server, accepted = handles.method(name), {}
  handles.entity_methods[name] = function(self, first, ...)
    local second = names == 2 and ... or ""
    local key, known = key_of(self), first and accepted[first]
    if not (key and known and known[second] and try(key, first, ...)) then
      by_server(self, first, ...)
      if type(first) == "string" and type(second) == "string" then
        accepted[first] = known or {}
        accepted[first][second] = true
      end
    end
    return nil
  end
end

define("shoot", 1, function(key, projectile, angle, options, more)
  local count, spread, speed, damage = volley(options)
  if count and more == nil and within(angle, -LARGEST, LARGEST) then
    note("shoot", key, projectile, "", angle, count, spread, speed, damage)
    return true
  end
end)

define("effect", 2, function(key, sprite, sound, more)
  if more == nil and sound ~= false then
    note("effect", key, sprite, sound or "", 0, 0, 0, 0, 0)
    return true
  end
end)

define("animate", 1, function(key, animation, more)
  if more == nil then
    note("animate", key, animation, "", 0, 0, 0, 0, 0)
    return true
  end
end)
