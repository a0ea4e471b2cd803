-- Stand-ins for the server's objects. What a name means on one is asked of the server; methods and
-- values that cannot change are then remembered. The places and health of entities are read from
-- pages that the server keeps current, since scripts want them all the time.

local server, traversal, wire = require("server"), require("traversal"), require("wire")

local error, getmetatable, next, setmetatable = error, debug.getmetatable, next, setmetatable
local format, pack, sub, unpack = string.format, string.pack, string.sub, string.unpack
local atan, deg, sqrt, huge, type = math.atan, math.deg, math.sqrt, math.huge, type
local ask, proxies, rawget = server.ask, server.proxies, rawget

local HANDLE, KNOWN = 1, 2
local CONSTANT, METHOD, ORDER = 1, 2, 3
local KEY <const> = 1
local PAGE <const> = 2
local PLACE <const> = 3
local ID <const> = 4
local CONSTANTS <const> = 5

local PAGE_ROWS, ROW_BYTES, PLACE_OF_BODY = 64, 40, "<i4i2i2dd"
local COLUMNS = { -- each reads the id too, which is another's once the entity has been removed
  layer = "<i4i2",
  x = "<i4xxxxd",
  y = "<i4xxxxxxxxxxxxd",
  health = "<i4xxxxxxxxxxxxxxxxxxxxd",
  facing = "<i4xxxxxxxxxxxxxxxxxxxxxxxxxxxxd",
}

local handles = {
  entity_methods = {}, -- those that need no server
  order = nil, -- function(name), which gives the method for an order
}
local classes, bodily, players = {}, {}, {}

-- When many pages change, the server only says which, and they are fetched if any is read.
local pages = setmetatable({}, {
  __index = function(held, wanted)
    for number, page in next, ask("pages") do
      held[number] = page
    end
    return rawget(held, wanted)
  end,
})

-- While its behaviour runs, an entity is given the class `hot.class`, which finds its methods and
-- its place in `hot.fields` without running any Lua. The place holds until the pages next change.
local hot = { entity = false, class = false, usual = false, fields = {}, is_current = false }
handles.hot = hot

function server.hear.pages(update)
  hot.fields.x, hot.fields.y, hot.is_current = nil, nil, false
  for number, page in next, update do
    pages[number] = page or nil
  end
end

function server.hear.players(update)
  players = update
end

local function method(name)
  return function(self, ...)
    if type(self) ~= "table" or not wire.writers[getmetatable(self) or false] then
      error(format("call it with a colon, as in thing:%s(...)", name), 0)
    end
    return ask("call", self, name, ...)
  end
end

handles.method = method

local function look_up(self, name, methods)
  local constants = self[CONSTANTS]
  if constants[name] ~= nil then
    return constants[name]
  end
  local kind, value = ask("get", self, name)
  if kind == CONSTANT then
    constants[name] = value
  elseif kind == METHOD or kind == ORDER then
    value = kind == METHOD and method(name) or handles.order(name)
    methods[name] = value
  end
  return value
end

local function make_hot(class, methods)
  hot.usual, hot.class = class, {}
  for key, value in next, class do
    hot.class[key] = value
  end
  hot.class.__index = setmetatable(hot.fields, {
    __index = function(fields, field)
      fields[field] = methods[field]
      return class.__index(hot.entity, field)
    end,
  })
  wire.writers[hot.class], bodily[hot.class] = wire.writers[class], true
end

local function new_class(name, is_entity)
  local class, methods = { __metatable = name }, {}
  for method_name, fn in next, is_entity and handles.entity_methods or {} do
    methods[method_name] = fn
  end

  function class.__index(self, field)
    local found = methods[field]
    if found then
      return found
    end
    local column = COLUMNS[field]
    if column and is_entity then
      local id, value = unpack(column, pages[self[PAGE]], self[PLACE])
      if id == self[ID] then
        return value
      end
    elseif field == "alive" and is_entity then
      local id, layer = unpack(COLUMNS.layer, pages[self[PAGE]], self[PLACE])
      return id == self[ID] and layer ~= 0
    end
    return look_up(self, field, methods)
  end

  function class.__newindex(self, field, value)
    ask("set", self, field, value)
    self[CONSTANTS][field] = nil
  end

  function class.__pairs(self)
    return traversal.next, ask("fields", self), nil
  end

  function class.__tostring(self)
    return ask("describe", self)
  end

  function class.__gc(self)
    server.give_back(self[KEY])
  end

  wire.writers[class] = function(self)
    return wire.extension(HANDLE, pack("<i8", self[KEY]))
  end
  classes[name], bodily[class] = class, is_entity
  if name == "Entity" then
    make_hot(class, methods)
  end
  return class
end

wire.readers[HANDLE] = function(data, at, size)
  local key, slot, id, name_at = unpack("<i8i4i4", data, at)
  local handle = proxies[key]
  if not handle then
    local name, place = sub(data, name_at, at + size - 1), slot % PAGE_ROWS * ROW_BYTES + 1
    handle = { key, slot // PAGE_ROWS, place, id, { id = id ~= 0 and id or nil } }
    proxies[key] = setmetatable(handle, classes[name] or new_class(name, id ~= 0))
  end
  return handle
end

-- As keys, entities go by their ids, and other handles follow in the order they were sent.
function traversal.rank(value)
  local class = getmetatable(value)
  if bodily[class or false] ~= nil then
    return bodily[class] and value[ID] + 1 or (1 << 32) + value[KEY]
  end
end

-- A handle that comes with its fields, as an event does.
wire.readers[KNOWN] = function(data, at)
  local parts = wire.read(data, at)
  parts[1][CONSTANTS] = parts[2]
  return parts[1]
end

-- Of an entity, and nil for anything else.
function handles.key_of(value)
  return bodily[getmetatable(value) or false] and value[KEY] or nil
end

-- The room, x and y of an entity, unless it has been removed or is no entity.
local function place_of(entity)
  if bodily[getmetatable(entity)] then
    local id, _, room, x, y = unpack(PLACE_OF_BODY, pages[entity[PAGE]], entity[PLACE])
    if id == entity[ID] then
      return room, x, y
    end
  end
end

local function nearest(room, x, y)
  local best, best_square, best_x, best_y = nil, huge, 0, 0
  for index = 1, #players do
    local player = players[index]
    local _, layer, its_room, to_x, to_y = unpack(PLACE_OF_BODY, pages[player[PAGE]], player[PLACE])
    local dx, dy = to_x - x, to_y - y
    if layer ~= 0 and its_room == room and dx * dx + dy * dy < best_square then
      best, best_square, best_x, best_y = player, dx * dx + dy * dy, dx, dy
    end
  end
  return best, best_x, best_y
end

-- Whatever is out of the ordinary is left to the server, which also words the errors.
local function shortcut(name, work_out)
  local by_server = method(name)
  handles.entity_methods[name] = function(self, other)
    local room, x, y = place_of(self)
    return room and work_out(room, x, y, other) or by_server(self, other)
  end
end

shortcut("nearest_player", nearest)

shortcut("angle_to_player", function(room, x, y)
  local player, dx, dy = nearest(room, x, y)
  return player and deg(atan(dy, dx))
end)

shortcut("angle_to", function(_, x, y, other)
  local room, to_x, to_y = place_of(other)
  return room and deg(atan(to_y - y, to_x - x))
end)

shortcut("distance_to", function(_, x, y, other)
  local room, to_x, to_y = place_of(other)
  return room and sqrt((to_x - x) ^ 2 + (to_y - y) ^ 2)
end)

return handles
