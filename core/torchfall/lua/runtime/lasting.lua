-- Lasting data: `storage`, and the `data` of entities and rooms. The server has a copy of it.
--
-- A table that is put there is emptied into a shadow, so that every later write to it is seen.
-- It stays the same table, and reads as before. The server learns of the writes with each message.

local server, wire = require("server"), require("wire")

local error, next, rawset, type = error, next, rawset, type
local getmetatable, setmetatable = debug.getmetatable, setmetatable
local pack, unpack, huge, tointeger = string.pack, string.unpack, math.huge, math.tointeger

local NODE, TABLES = 5, 7

local shadows = setmetatable({}, { __mode = "k" })
local keys = setmetatable({}, { __mode = "k" })
local unfilled = setmetatable({}, { __mode = "k" })
local changed, last_key = {}, 0
local Lasting, Mention = { __metatable = "lasting data" }, {}

local function check(key, value, found)
  local kind = type(value)
  if type(key) ~= "string" and not (type(key) == "number" and tointeger(key)) then
    error("the keys of lasting data must be text or whole numbers", 0)
  elseif kind == "number" and not (value > -huge and value < huge) then
    error("lasting data cannot hold NaN or infinity (at '" .. key .. "')", 0)
  elseif kind == "function" or kind == "thread" then
    error("lasting data cannot hold a function or a coroutine (at '" .. key .. "')", 0)
  elseif kind == "table" and not shadows[value] and not found[value] then
    if getmetatable(value) then
      local advice = "for an entity, keep its id and find it again with game.entity(id)"
      error("lasting data holds no table with a metatable (at '" .. key .. "'); " .. advice, 0)
    end
    found[value], found[#found + 1] = true, value
  end
end

local function enrol(node, key, shadow)
  shadows[node], keys[node], server.proxies[key] = shadow, key, node
  return setmetatable(node, Lasting)
end

function Lasting.__newindex(node, key, value)
  local found, index = {}, 1
  check(key, value, found)
  while found[index] do
    for inner_key, inner in next, found[index] do
      check(inner_key, inner, found)
    end
    index = index + 1
  end
  for place = 1, #found do
    local plain, shadow, written = found[place], {}, {}
    for inner_key, inner in next, plain do
      shadow[inner_key], written[inner_key] = inner, true
      rawset(plain, inner_key, nil)
    end
    last_key = last_key - 1
    changed[enrol(plain, last_key, shadow)] = written
  end
  changed[node] = changed[node] or {}
  shadows[node][key], changed[node][key] = value, true
end

local function following(node, key)
  return next(shadows[node] or node, key)
end

function Lasting.__index(node, key)
  return shadows[node][key]
end

function Lasting.__len(node)
  return #shadows[node]
end

function Lasting.__pairs(node)
  return following, node, nil
end

function Lasting.__gc(node)
  server.give_back(keys[node])
end

-- As an argument, a lasting table goes by its contents; in the journal, by its key.
wire.writers[Lasting] = function(node)
  return shadows[node]
end

wire.writers[Mention] = function(mention)
  return wire.extension(NODE, pack("<i8", keys[mention[1]]))
end

wire.readers[NODE] = function(data, at)
  local key = unpack("<i8", data, at)
  local node = server.proxies[key]
  if not node then
    node = enrol({}, key, {})
    unfilled[node] = true
  end
  return node
end

function server.hear.contents(contents)
  for index = 1, #contents, 2 do
    local node = contents[index]
    if unfilled[node] then
      shadows[node], unfilled[node] = contents[index + 1], nil
    end
  end
end

function server.hear.refills(contents)
  for index = 1, #contents, 2 do
    shadows[contents[index]], unfilled[contents[index]] = contents[index + 1], nil
  end
end

function server.journal()
  if not next(changed) then
    return "\x90"
  end
  local entries, count = {}, 0
  for node, written in next, changed do
    local mention = setmetatable({ node }, Mention)
    for key in next, written do
      local value = shadows[node][key]
      entries[count + 1], entries[count + 2] = mention, key
      entries[count + 3] = type(value) == "table" and setmetatable({ value }, Mention) or value
      count = count + 3
    end
  end
  changed = {}
  return wire.encode(entries, count)
end

-- A copy of any table that lasting data may hold travels as a flat list of tables, in which a list
-- of one number stands for the table in that place.
local Flat = {}

wire.writers[Flat] = function(flat)
  return wire.extension(TABLES, wire.encode(flat, #flat))
end

wire.readers[TABLES] = function(data, at)
  local flat = wire.read(data, at)
  for _, each in next, flat do
    for key, value in next, each do
      each[key] = type(value) == "table" and flat[value[1] + 1] or value
    end
  end
  return flat[1]
end

local function flattened(root)
  check("value", root, {})
  if type(root) ~= "table" then
    return root
  end
  local originals, places, flat = { root }, { [root] = 0 }, {}
  while originals[#flat + 1] do
    local copy = {}
    for key, value in following, originals[#flat + 1] do
      check(key, value, {})
      if type(value) == "table" and not places[value] then
        places[value], originals[#originals + 1] = #originals, value
      end
      copy[key] = type(value) == "table" and { places[value] } or value
    end
    flat[#flat + 1] = copy
  end
  return setmetatable(flat, Flat)
end

local function mention(node)
  return setmetatable({ node }, Mention)
end

return { shadows = shadows, next = following, flattened = flattened, mention = mention }
