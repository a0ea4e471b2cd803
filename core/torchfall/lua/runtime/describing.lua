-- In a mod's old version: describes a function and all that it captures, for `rebuilding.lua`.
--
-- Each function, table and variable is a node, which is sent once, so what is shared stays shared.
-- Among a node's `values`, `{ id }` is another node and `{}` is nil. What the new version should
-- have of its own is sent without its `values`, until those are asked for.

local guard, lasting, prototypes = require("guard"), require("lasting"), require("prototypes")
local server, survey = require("server"), require("survey")

local next, rawequal, type, insert = next, rawequal, type, table.insert
local getmetatable, getupvalue, upvalueid = debug.getmetatable, debug.getupvalue, debug.upvalueid

local MOST_BYTES_AT_ONCE, VALUE_BYTES, NODE_BYTES = 1 << 20, 16, 128

local ids, nodes, subjects = {}, {}, {}
local waiting, bytes -- of one call

-- `key` tells it from all others, and `subject` is what is described.
local function node_for(key, kind, subject)
  if not ids[key] then
    local id = #nodes + 1
    ids[key], nodes[id], subjects[id] = id, { id = id, kind = kind, key = key }, subject
    waiting[#waiting + 1], bytes = id, bytes + NODE_BYTES
  end
  return { ids[key] }
end

local function mention(value)
  local kind = type(value)
  bytes = bytes + VALUE_BYTES + (kind == "string" and #value or 0)
  if value == nil then
    return {}
  elseif lasting.shadows[value] then
    return lasting.mention(value)
  elseif kind == "thread" or survey.is_plain(value) then
    return node_for(value, kind, value)
  elseif kind == "function" and not server.is_borrowed(value) then
    return node_for(value, kind, value)
  end
  return value
end

-- The prototype that declares an upvalue, if it is a variable that the mod started with.
local function owner_at_start(fn, place)
  local prototype = prototypes.of(fn)
  local owner = prototype and prototype.owners[place]
  local variable = owner and survey.variable(owner, prototype.names[place])
  return variable and variable.id == upvalueid(fn, place) and owner or nil
end

local function key_of(value, table)
  for key, each in next, table do
    if rawequal(each, value) and type(key) == "string" then
      return key
    end
  end
end

-- How the mod reached a value as it started: by `keys`, from a variable or else from its globals.
-- Or else which `member` of `game` it is, or which `widget` of `game.ui`.
local function route_to(value)
  local route, keys = survey.routes[value], {}
  if type(value) == "function" or getmetatable(value) then
    local member, widget = key_of(value, server.members), key_of(value, server.members.ui)
    if member or widget then
      return { keys = keys, member = member, widget = widget }
    end
  end
  while route and route.outer do
    insert(keys, 1, route.key)
    route, bytes = route.outer, bytes + VALUE_BYTES + (type(route.key) == "string" and #route.key or 0)
  end
  if not (route and route.fn) then
    return route and { keys = keys }
  end
  local owner = owner_at_start(route.fn, route.upvalue)
  local name = getupvalue(route.fn, route.upvalue)
  return owner and { keys = keys, path = owner.path, owner = owner.index, name = name }
end

local describe = { thread = function() end }

function describe.variable(node, at, is_wanted)
  local _, value = getupvalue(at[1], at[2])
  node.is_from_start, node.is_set = owner_at_start(at[1], at[2]) ~= nil, value ~= nil
  node.values = (is_wanted or not node.is_from_start) and { mention(value) } or nil
end

function describe.table(node, table, is_wanted)
  node.route = route_to(table)
  if is_wanted or not node.route then
    local values = { mention(getmetatable(table)) }
    for key, part in next, table do
      values[#values + 1] = mention(key)
      values[#values + 1] = mention(part)
      if bytes > MOST_BYTES_AT_ONCE then
        break
      end
    end
    node.values = values
  end
end

describe["function"] = function(node, fn)
  local prototype, parts = prototypes.of(fn), guard.made_of[fn]
  node.values = {}
  if prototype then
    node.path, node.index, node.names = prototype.path, prototype.index, prototype.names
    node.is_from_start = survey.instance(prototype) == fn
    for place = 1, #prototype.names do
      node.values[place] = node_for(upvalueid(fn, place), "variable", { fn, place })
    end
  elseif parts then
    node.kind, node.maker = "node", parts.maker
    for place = 1, parts.maker == "start" and 0 or #parts do
      node.values[place] = mention(parts[place])
    end
  else
    node.kind, node.route = "library", route_to(fn)
  end
end

-- Of a function that the server holds, or with `wanted`, of a node that was sent without its values.
-- Gives nothing if that is too much.
return function(number, wanted)
  local known = #nodes
  waiting, bytes = { wanted }, 0
  local root, sent, at = mention(server.functions[number]), {}, 1
  while waiting[at] and bytes <= MOST_BYTES_AT_ONCE do
    local id = waiting[at]
    sent[at] = { id = id, kind = nodes[id].kind }
    describe[sent[at].kind](sent[at], subjects[id], id == wanted)
    at = at + 1
  end
  if bytes > MOST_BYTES_AT_ONCE then
    for id = #nodes, known + 1, -1 do
      ids[nodes[id].key], nodes[id], subjects[id] = nil, nil, nil
    end
    return nil
  end
  return { root = { root }, nodes = sent, bytes = bytes }
end
