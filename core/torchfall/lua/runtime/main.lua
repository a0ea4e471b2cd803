-- One mod's side of the worker. It gives the function that answers one call of the server's.

local prototypes = require("prototypes") -- first, since `library` takes `string.dump` away
local console, game, guard = require("console"), require("game"), require("guard")
local library, server, tasks = require("library"), require("server"), require("tasks")
local rebuilding, survey = require("rebuilding"), require("survey")
require("borrowed")
require("queued")

local collect, error, pcall, rawget, rawset = collectgarbage, error, pcall, rawget, rawset
local resume, status, spread = coroutine.resume, coroutine.status, table.unpack
local exit, tostring, unlimited = os.exit, tostring, math.maxinteger

collect("generational") -- most of a tick's garbage is young, and most of a mod is old

local globals, storage = library.globals, nil
local jobs = { behave = tasks.run, console = console, survey = survey.take }
jobs.describe, jobs.spans = require("describing"), prototypes.spans
jobs.rebuild, jobs.rebuilt = rebuilding.rebuild, rebuilding.finish

function jobs.open(lasting)
  storage, globals.storage, globals.game = lasting, lasting, game
end

function jobs.run(path, text)
  library.compiled(path, text)("init", path)
end

function jobs.seed() end

function jobs.task(number, bench)
  local body = server.functions[number]
  tasks.start(function()
    body(bench)
    bench:finish()
  end)
end

function jobs.value(number, ...)
  return (server.functions[number](...))
end

function jobs.flag(number, ...)
  return server.functions[number](...) and true
end

local function work()
  local _, job, instructions, count, arguments = spread(server.receive(), 1, 5)
  guard.instructions = instructions
  local thread = guard.thread(jobs[job])
  local ok, first, second = resume(thread, spread(arguments, 1, count))
  guard.weigh()
  library.flush()
  guard.check()
  if not ok then
    return "failed", guard.autopsy(thread, first)
  elseif status(thread) ~= "dead" then
    return "failed", guard.autopsy(thread, "only a behaviour, or game.start's function, can yield")
  elseif rawget(globals, "storage") ~= storage then
    rawset(globals, "storage", storage)
    error("`storage` cannot be replaced; set its fields instead", 0)
  end
  return "done", first, second
end

local function answer(outcome, first, second)
  server.send(outcome, guard.instructions, collect("count"), first, second)
  guard.on_the_wire = false
end

local function serve()
  guard.watch(true)
  answer(work())
end

return function()
  guard.on_the_wire, guard.instructions = true, unlimited
  local ok, problem = pcall(serve)
  guard.watch(false)
  if guard.on_the_wire then
    exit(LOST_IN_MIDSTREAM)
  elseif not ok then
    pcall(guard.judge, problem)
    local fault = guard.verdict or { where = "", message = tostring(problem) }
    answer(guard.verdict and "stopped" or "failed", fault)
  end
end
