-- A mod's `pairs` and `next`. Lua's own order of keys differs from one process to the next, which
-- would make runs unrepeatable. These give numbers, text, booleans and then handles, each sorted.
-- Other tables and functions have nothing to be sorted by but their addresses, and come last.
--
-- A table's order is kept, and checked for new keys as a pass begins. After a pass over a large
-- table that was broken off, the check waits until the old keys run out, and the new ones follow
-- them. So taking one key at a time from a large set does not cost the square of its size.

local guard, lasting = require("guard"), require("lasting")

local error, next, rawget, setmetatable, type = error, next, rawget, setmetatable, type
local format, getmetatable, move, sort = string.format, debug.getmetatable, table.move, table.sort
local shadows = lasting.shadows

local FEW_KEYS <const> = 32
-- Instructions that this file spends on a key, and that a mod is therefore not charged.
local STEPPING <const> = 30
local CHECKING <const> = 5
local SORTING <const> = 15

local traversal = { rank = nil } -- function(value), which gives a number if it is a handle
local large = setmetatable({}, { __mode = "k" })
local small = setmetatable({}, { __mode = "kv" }) -- always sorted, so they may be forgotten
local WEAK_KEYS, WEAK_VALUES = { __mode = "k" }, { __mode = "v" }

local function sort_objects(objects)
  local names = {}
  for index = 1, #objects do
    local object = objects[index]
    local rank = type(object) == "boolean" and (object and 1 or 0) or traversal.rank(object)
    names[object] = rank and format("%020d", rank) or format("x%p", object)
  end
  sort(objects, function(first, second)
    return names[first] < names[second]
  end)
end

-- Puts the keys that an order lacks at its end. `lost` is a key that the table no longer has.
local function extend(order, table, lost)
  local keys, places, first, last = order.keys, order.places, order.first, order.last
  local numbers, texts, objects = {}, {}, {}
  local by_type = { number = numbers, string = texts }
  for key in next, table do
    if (places[key] or 0) < first then
      local list = by_type[type(key)] or objects
      list[#list + 1] = key
    end
  end
  if lost ~= nil then
    local list = by_type[type(lost)] or objects
    list[#list + 1] = lost
  end
  sort(numbers)
  sort(texts)
  if objects[1] ~= nil then
    sort_objects(objects)
    if rawget(getmetatable(table) or keys, "__mode") then
      setmetatable(keys, WEAK_VALUES)
      setmetatable(places, WEAK_KEYS)
    end
  end
  move(numbers, 1, #numbers, last + 1, keys)
  move(texts, 1, #texts, last + #numbers + 1, keys)
  move(objects, 1, #objects, last + #numbers + #texts + 1, keys)
  order.last, order.checked = last + #numbers + #texts + #objects, true
  for place = last + 1, order.last do
    places[keys[place]] = place
  end
  guard.instructions = guard.instructions + SORTING * (order.last - last)
end

local function sorted(table, lost)
  local order = { keys = {}, places = {}, first = 1, last = 0, is_sorted = true }
  extend(order, table, lost)
  if order.last > FEW_KEYS then
    large[table], small[table] = order, nil
  else
    large[table], small[table] = nil, order
  end
  return order
end

-- Whether an order has all of a table's keys, and not too many others.
local function fits(order, table)
  local places, first, count = order.places, order.first, 0
  for key in next, table do
    if (places[key] or 0) < first then
      return false
    end
    count = count + 1
  end
  guard.instructions = guard.instructions + CHECKING * count
  return 2 * count > order.last - first or not order.is_sorted
end

local function begin(table)
  local order = large[table] or small[table]
  if not order then
    return sorted(table)
  end
  order.checked, order.ended = order.ended or order.last <= FEW_KEYS, false
  return (not order.checked or fits(order, table)) and order or sorted(table)
end

-- The order, and a key's place in it, when that is not known at once.
local function locate(table, key)
  local order = large[table]
  if order and not order.is_sorted and rawget(table, key) == nil then
    return order, 0 -- it went with all the keys before these
  elseif rawget(table, key) == nil then
    order = sorted(table, key)
  else
    order = sorted(table)
  end
  return order, order.places[key]
end

local function following(table, key)
  table = shadows[table] or table
  local order, place
  if key ~= nil then
    order = small[table] or large[table]
    place = order and order.places[key]
    if not place then
      order, place = locate(table, key)
    end
  elseif next(table) == nil then
    large[table] = nil
    return nil
  else
    order, place = begin(table), 0
  end
  guard.instructions = guard.instructions + STEPPING
  local keys, first = order.keys, order.first
  for later = place < first and first or place + 1, order.last do
    local value = rawget(table, keys[later])
    if value ~= nil then
      order.first = key == nil and later or first
      return keys[later], value
    end
  end
  order.ended = true
  if order.checked then
    return nil
  elseif key == nil then
    order.keys, order.places, order.first, order.last = {}, {}, 1, 0
  end
  local last = order.last
  extend(order, table)
  order.is_sorted = order.is_sorted and order.last == last and key ~= nil
  local found = order.keys[last + 1]
  if found == nil then
    return nil
  end
  return found, rawget(table, found)
end

function traversal.next(table, key)
  if type(table) ~= "table" then
    error("bad argument #1 to 'next' (table expected, got " .. type(table) .. ")", 2)
  end
  return following(table, key)
end

function traversal.pairs(table)
  local class = not shadows[table] and getmetatable(table)
  if class and rawget(class, "__pairs") then
    local iterator, state, first = rawget(class, "__pairs")(table)
    return iterator, state, first
  elseif type(table) ~= "table" then
    error("bad argument #1 to 'pairs' (table expected, got " .. type(table) .. ")", 2)
  end
  local count = 0
  for key in next, table do
    count = count + 1
    if key ~= count then
      return following, table, nil
    end
  end
  guard.instructions = guard.instructions + CHECKING * count
  return count > 0 and next or following, table, nil -- a plain list is in order as it is
end

return traversal
