-- The table `game`. Whatever is not here, it asks of the server.

local server, tasks, trees = require("server"), require("tasks"), require("trees")
local guard, wire = require("guard"), require("wire")

local next, setmetatable, type = next, setmetatable, type
local atan, cos, deg, rad, sin = math.atan, math.cos, math.deg, math.rad, math.sin
local ask, flattened, random = server.ask, require("lasting").flattened, math.random

local DICE, GAME = 4, 6
local CONSTANT, METHOD = 1, 2

local game, known = {}, { start = tasks.start, wait = tasks.wait }

for name, node in next, trees do
  known[name] = node
end

-- The server checks a widget when it is shown.
known.ui = setmetatable({}, {
  __index = function(ui, kind)
    ui[kind] = function(fields)
      fields = type(fields) == "table" and fields or { fields }
      if fields.kind then -- it was given one widget as its child
        fields = { fields }
      end
      fields.kind = kind
      return fields
    end
    return ui[kind]
  end,
})

local function of_numbers(name, work_out)
  known[name] = function(first, second)
    if type(first) == "number" and type(second) == "number" then
      return work_out(first, second)
    end
    return ask("call", nil, name, first, second)
  end
end

of_numbers("offset", function(angle, distance)
  return cos(rad(angle)) * distance, sin(rad(angle)) * distance
end)

of_numbers("direction", function(dx, dy)
  return deg(atan(dy, dx))
end)

of_numbers("turn", function(from, to)
  return (to - from + 180) % 360 - 180
end)

function known.remember(name, value, ...)
  if name == game then -- `game:remember` means the same
    name, value = value, ...
  end
  ask("call", nil, "remember", name, flattened(value))
end

function known.plugin(plugin)
  local functions = {}
  for _, name in next, ask("plugin", plugin) do
    functions[name] = function(...)
      return ask("call_plugin", plugin, name, ...)
    end
  end
  return setmetatable(functions, {
    __index = function(_, name)
      ask("call_plugin", plugin, name)
    end,
  })
end

server.members = known

local Game = { __metatable = "Game" }

function Game.__index(_, name)
  if known[name] then
    return known[name]
  end
  local kind, value = ask("get", nil, name)
  if kind == METHOD and value then
    value = function(...)
      return ask("declare", guard.here(), name, ...)
    end
  elseif kind == METHOD then
    value = function(...)
      return ask("call", nil, name, ...)
    end
  end
  if kind == CONSTANT and type(value) == "table" then
    setmetatable(value, {
      __index = function(_, key)
        ask("misspelt", name, key)
      end,
    })
  end
  known[name] = (kind == METHOD or kind == CONSTANT) and value or nil
  return value
end

function Game.__newindex(_, name, value)
  ask("set", nil, name, value)
end

wire.writers[Game] = function()
  return wire.extension(GAME, "")
end

wire.readers[GAME] = function()
  return game
end

-- A random stream of the server's becomes the mod's own, started from a seed that it drew.
local randomseed, unpack = math.randomseed, string.unpack
wire.readers[DICE] = function(data, at)
  randomseed((unpack("<i8", data, at)))
  return random
end

return setmetatable(game, Game)
