-- The globals that a mod sees: the harmless parts of Lua's own library, and `require`.

local guard, lasting = require("guard"), require("lasting")
local server, tasks, traversal = require("server"), require("tasks"), require("traversal")

local error, load, pcall, select, tostring, type = error, load, pcall, select, tostring, type
local rawget, rawlen, rawset, setmetatable = rawget, rawlen, rawset, setmetatable
local collect, ipairs, xpcall = collectgarbage, ipairs, xpcall
local close, resume, yield = coroutine.close, coroutine.resume, coroutine.yield
local concat, shadows, SLEEP = table.concat, lasting.shadows, tasks.SLEEP

local function some(library, names)
  local chosen = {}
  for name in names:gmatch("%S+") do
    chosen[name] = library[name]
  end
  return chosen
end

string.dump = nil
local globals = some(_G, [[
  _VERSION assert error getmetatable ipairs rawequal select tonumber tostring type
  math string table utf8
]])
globals._G = globals
globals.os = some(os, "clock date difftime time")
globals.coroutine = some(coroutine, "isyieldable running status yield")
globals.next, globals.pairs, table.sort = traversal.next, traversal.pairs, require("sorting")

function globals.rawget(table, key)
  return rawget(shadows[table] or table, key)
end

function globals.rawlen(table)
  return rawlen(shadows[table] or table)
end

function globals.rawset(table, key, value)
  if not shadows[table] then
    return rawset(table, key, value)
  end
  table[key] = value
  return table
end

-- No budget can reach a finalizer, so a mod's tables never get one.
function globals.setmetatable(table, metatable)
  if type(metatable) ~= "table" or rawget(metatable, "__gc") == nil then
    return setmetatable(table, metatable)
  end
  local finalizer = rawget(metatable, "__gc")
  rawset(metatable, "__gc", nil)
  setmetatable(table, metatable)
  rawset(metatable, "__gc", finalizer)
  return table
end

function globals.collectgarbage(option)
  return (option == nil or option == "collect" or option == "count") and collect(option) or 0
end

local function caught(ok, ...)
  if not ok then
    guard.judge((...))
  end
  return guard.check(ok, ...)
end

function globals.pcall(...)
  return caught(pcall(...))
end

function globals.xpcall(fn, handler, ...)
  return caught(xpcall(fn, function(problem)
    if pcall(guard.judge, problem) then
      return handler(problem)
    end
  end, ...))
end

function globals.load(chunk, name, _, ...)
  if select("#", ...) == 0 then
    return caught(load(chunk, name, "t", globals))
  end
  return caught(load(chunk, name, "t", ...))
end

-- An order or a wait inside a mod's own coroutine puts the whole behaviour to sleep.
local function relay(thread, ok, ...)
  if not ok then
    guard.judge((...), thread)
  elseif ... == SLEEP then
    return relay(thread, resume(thread, yield(...)))
  end
  return guard.check(ok, ...)
end

local function passed_on(ok, ...)
  if not ok then
    error((...), 0)
  end
  return ...
end

globals.coroutine.create = guard.thread

function globals.coroutine.resume(thread, ...)
  return relay(thread, resume(thread, ...))
end

function globals.coroutine.close(thread)
  return caught(close(thread))
end

function globals.coroutine.wrap(fn)
  local thread = guard.thread(fn)
  return function(...)
    return passed_on(relay(thread, resume(thread, ...)))
  end
end

function globals.print(...)
  local words = { ... }
  for index = 1, select("#", ...) do
    words[index] = tostring(words[index])
  end
  server.ask("print", concat(words, "  "))
end

globals.debug = require("introspection")(globals.setmetatable)
local flush = require("compatibility")(globals)

local loaded, loading = some(globals, "_G coroutine debug io math os string table utf8"), {}
local package = { loaded = loaded, preload = {}, path = "?.lua;?/init.lua" }
package.cpath, package.searchers = "", {}
globals.package, loaded.package, package.config = package, package, "/\n;\n?\n!\n-\n"

local function compiled(path, text)
  local chunk, problem = caught(load(text, "@" .. path, "t", globals))
  return chunk or error(problem, 0), path
end

-- The mod's own files come after `package.preload` and any searchers that a library has added.
local function loader_of(name)
  if package.preload[name] then
    return package.preload[name], ":preload:"
  end
  for _, searcher in ipairs(package.searchers) do
    local loader, path = searcher(name)
    if type(loader) == "function" then
      return loader, path
    end
  end
  return compiled(server.ask("find", name, package.path))
end

function globals.require(name)
  if loaded[name] then
    return loaded[name]
  elseif loading[name] then
    error("'" .. name .. "' requires itself, by way of other files or at once", 0)
  end
  local chunk, path = loader_of(name)
  loading[name] = true
  local _ <close> = setmetatable({}, { __close = function() loading[name] = nil end })
  local value = chunk(name, path)
  if value ~= nil or loaded[name] == nil then
    loaded[name] = value == nil or value
  end
  return loaded[name]
end

return { globals = globals, compiled = compiled, flush = flush }
