-- In a mod's new version: makes a function from what `describing.lua` has said of the old one.
-- It has the new code. Its upvalues are filled by name: with this version's own variables where the
-- mod starts with them, and otherwise with copies.

local guard, library, prototypes = require("guard"), require("library"), require("prototypes")
local game, survey, trees = require("game"), require("survey"), require("trees")

local error, next, pcall, rawget, rawset, type = error, next, pcall, rawget, rawset, type
local getmetatable, getupvalue, setupvalue = debug.getmetatable, debug.getupvalue, debug.setupvalue
local spread, upvaluejoin = table.unpack, debug.upvaluejoin
local globals, set_class = library.globals, library.globals.setmetatable

local DEEPEST = 1000

local rebuilding, builders = {}, {}
local nodes, made, counterparts = {}, {}, {} -- the last by path, and then by the old index
local begun, filled, depth -- of one attempt, so that it can be undone

local function give_up(reason)
  error({ reason = reason })
end

local function values_of(node)
  return node.values or error({ wanted = node.id })
end

local function keep(node, value)
  made[node.id], begun[#begun + 1] = value, node.id
  return value
end

local function build(mention)
  if not survey.is_plain(mention) then
    return mention
  end
  local id = mention[1]
  if id and not made[id] then
    depth = depth < DEEPEST and depth + 1 or give_up("large")
    builders[nodes[id].kind](nodes[id])
    depth = depth - 1
  end
  return id and made[id]
end

local function counterpart(path, old_index)
  local index = counterparts[path][old_index]
  return index and prototypes.of_file(path)[index]
end

local function at_end_of(route)
  local value = route and globals
  if route and (route.member or route.widget) then
    return route.member and game[route.member] or game.ui[route.widget]
  elseif route and route.path then
    local owner = counterpart(route.path, route.owner)
    local variable = owner and survey.variable(owner, route.name)
    value = variable and ({ getupvalue(spread(variable)) })[2]
  end
  for place = 1, route and #route.keys or 0 do
    local key = route.keys[place]
    if not survey.is_plain(value) then
      return nil
    end
    value = key == survey.METATABLE and getmetatable(value) or rawget(value, key)
  end
  return value
end

function builders.thread()
  give_up("coroutine")
end

function builders.library(node)
  local fn = at_end_of(node.route)
  keep(node, type(fn) == "function" and fn or give_up("foreign"))
end

function builders.node(node)
  local make, parts = trees[node.maker] or give_up("coroutine"), {}
  for place = 1, #node.values do
    parts[place] = build(node.values[place])
  end
  keep(node, made[node.id] or make(spread(parts)))
end

function builders.table(node)
  local own = at_end_of(node.route)
  if survey.is_plain(own) then
    return keep(node, own)
  end
  local values, copy = values_of(node), keep(node, {})
  for place = 2, #values, 2 do
    rawset(copy, build(values[place]), (build(values[place + 1])))
  end
  set_class(copy, (build(values[1])))
end

function builders.variable(node)
  local values, value = values_of(node), nil
  keep(node, { function() return value end, 1 })
  value = build(values[1])
end

-- One that the file leaves empty, such as `local boss`, keeps what the run has put there.
local function fill(variable, old)
  local fn, place = spread(variable)
  if old and old.is_set and not filled[variable] and ({ getupvalue(fn, place) })[2] == nil then
    filled[variable] = true
    setupvalue(fn, place, (build(values_of(old)[1])))
  end
end

builders["function"] = function(node)
  local prototype = counterpart(node.path, node.index) or give_up("deleted")
  local own = node.is_from_start and survey.instance(prototype)
  local fn, mentions = keep(node, own or prototypes.make(prototype)), {}
  for place = 1, #node.names do
    mentions[node.names[place]] = node.values[place]
  end
  for place = 1, #prototype.names do
    local name, owner = prototype.names[place], prototype.owners[place]
    local old = mentions[name] and nodes[mentions[name][1]]
    local variable = owner and survey.variable(owner, name)
    if variable and (owner.index == 1 or not old or old.is_from_start) then
      upvaluejoin(fn, place, spread(variable))
      fill(variable, old)
    elseif not (own or owner) then
      setupvalue(fn, place, globals)
    elseif not own then
      upvaluejoin(fn, place, spread(build(mentions[name] or give_up("variable"))))
    end
  end
end

-- Gives the function. Or else the reason why there is none, or a node whose values it needs first.
function rebuilding.rebuild(root, described, files)
  for _, node in next, described do
    nodes[node.id] = node
  end
  for path, indices in next, files do
    counterparts[path] = indices
  end
  begun, filled, depth = {}, {}, 0
  local ok, result = guard.check(pcall(build, root))
  if ok then
    return result
  end
  for _, id in next, begun do
    made[id] = nil
  end
  for variable in next, filled do
    setupvalue(variable[1], variable[2], nil)
  end
  return nil, type(result) == "table" and result or error(result, 0)
end

function rebuilding.finish()
  nodes, made, counterparts, begun, filled = {}, {}, {}, nil, nil
  survey.forget_index()
  prototypes.forget()
end

return rebuilding
