-- Notes what a mod has made as it started: its variables, tables and functions. A function that is
-- carried over a reload gets the new version's in place of these, and a copy of anything else.

local guard, handles, library = require("guard"), require("handles"), require("library")
local prototypes, server, wire = require("prototypes"), require("server"), require("wire")

local next, setmetatable, type = next, setmetatable, type
local getmetatable, getupvalue, upvalueid = debug.getmetatable, debug.getupvalue, debug.upvalueid
local concat, format = table.concat, string.format

local MOST_OBJECTS, MOST_ENTRIES, LONGEST_ROUTE = 20000, 100000, 12

local survey = { METATABLE = true } -- as a step of a route
local seen, routes = setmetatable({}, { __mode = "k" }), setmetatable({}, { __mode = "k" })
local functions, cells, index = {}, {}, nil
survey.routes = routes -- by value: a `key` in the table `outer`, or the `upvalue` of `fn`

-- Whether it is a table of the mod's, and no stand-in for something of the server's.
function survey.is_plain(value)
  return type(value) == "table" and not wire.writers[getmetatable(value) or false]
end

-- It goes on from where it was, so it can be taken again after a mode's `setup`.
function survey.take()
  local queue, at, entries = {}, 1, 0

  local function visit(value, route)
    if #queue < MOST_OBJECTS and (type(value) == "function" or survey.is_plain(value)) then
      routes[value] = routes[value] or route
      if not seen[value] then
        seen[value], queue[#queue + 1] = true, value
      end
    end
  end

  local function step(outer, key)
    local can_be_named = type(key) == "string" or type(key) == "number" or key == survey.METATABLE
    if outer and outer.length < LONGEST_ROUTE and can_be_named then
      return { outer = outer, key = key, length = outer.length + 1 }
    end
  end

  visit(library.globals, { length = 0 })
  for _, fn in next, server.functions do
    visit(fn)
  end
  while queue[at] do
    local value = queue[at]
    if type(value) == "table" then
      for key, part in next, value do
        entries = entries + 1
        if entries > MOST_ENTRIES then
          break
        elseif type(part) == "table" or type(part) == "function" then
          visit(part, type(key) ~= "boolean" and step(routes[value], key) or nil)
        end
      end
      visit(getmetatable(value), step(routes[value], survey.METATABLE))
    elseif guard.made_of[value] then
      visit(guard.made_of[value])
    elseif guard.origin(value) ~= "" then
      local place = 1
      functions[#functions + 1] = value
      while getupvalue(value, place) do
        local _, captured = getupvalue(value, place)
        cells[upvalueid(value, place)] = true
        visit(captured, { fn = value, upvalue = place, length = 0 })
        place = place + 1
      end
    end
    at = at + 1
  end
  index = nil
end

local function name_of(owner, name)
  return format("%s:%d:%s", owner.path, owner.index, name)
end

-- What was made more than once, as in a loop, is false: it cannot be told which is meant.
local function indexed()
  if not index then
    local found = {}
    for _, fn in next, functions do
      local prototype = prototypes.of(fn)
      for place, owner in next, prototype and prototype.owners or {} do
        local name = owner and name_of(owner, prototype.names[place]) or ""
        local known, id = found[name], upvalueid(fn, place)
        found[name] = (known == nil or known and known.id == id) and { fn, place, id = id }
      end
      if prototype then
        found[prototype] = found[prototype] == nil and fn
      end
    end
    index = found
  end
  return index
end

-- The one variable of a name that a function has declared: a function that has it, and its place.
function survey.variable(owner, name)
  return indexed()[name_of(owner, name)] or nil
end

-- The one function that was made of a prototype.
function survey.instance(prototype)
  return indexed()[prototype] or nil
end

function survey.forget_index()
  index = nil
end

-- Whether a function has variables that were not there at the start, and the entities in them.
function server.captures(fn)
  local place, ids, has_any = 1, {}, guard.made_of[fn] ~= nil
  while not guard.made_of[fn] and getupvalue(fn, place) do
    local name, value = getupvalue(fn, place)
    if name ~= "_ENV" and not cells[upvalueid(fn, place)] then
      has_any, ids[#ids + 1] = true, handles.key_of(value) and value.id or nil
    end
    place = place + 1
  end
  return (has_any and "+" or "-") .. concat(ids, " ")
end

return survey
