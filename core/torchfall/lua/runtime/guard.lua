-- Keeps a mod within its instructions and its memory, and says at which of its lines it failed.
-- Once `guard.verdict` is set the mod is over: whatever catches an error must call `guard.check`.

local collect, error, pcall, tostring, type = collectgarbage, error, pcall, tostring, type
local create, close, running = coroutine.create, coroutine.close, coroutine.running
local getinfo, sethook = debug.getinfo, debug.sethook
local find, format, match, sub = string.find, string.format, string.match, string.sub

local STRIDE = 2000 -- instructions between two looks
local MOST_KILOBYTES = MOST_BYTES // 1024
local DEEPEST_LOOK, VERY_DEEP = 40, 10000

local guard = { instructions = 0, on_the_wire = false, verdict = nil }
-- For a function that the sandbox has made: those of the mod's that it runs, and its `maker`.
guard.made_of = setmetatable({}, { __mode = "k" })
local located = setmetatable({}, { __mode = "k" })
local reserve = string.rep(" ", 1 << 18) -- given up so that a full heap can still be reported

local function where(thread)
  for level = 0, DEEPEST_LOOK do
    local info = getinfo(thread, level, "Sl")
    if not info then
      break
    elseif sub(info.source, 1, 1) == "@" then
      return format("%s:%d", sub(info.source, 2, 200), info.currentline)
    end
  end
  return ""
end

function guard.origin(fn)
  while guard.made_of[fn] and guard.made_of[fn][1] do
    fn = guard.made_of[fn][1]
  end
  local info = getinfo(fn, "S")
  local ours = sub(info.source, 1, 1) ~= "@"
  return ours and "" or format("%s:%d", sub(info.source, 2, 200), info.linedefined)
end

function guard.check(...)
  if guard.verdict then
    error(guard.verdict.message, 0)
  end
  return ...
end

function guard.here()
  return where(running())
end

function guard.stop(message, thread)
  reserve = nil
  guard.verdict = guard.verdict or { where = where(thread or running()), message = message }
end

local TOO_LARGE = format("it uses more than %d MB of memory", MOST_KILOBYTES // 1024)
local TOO_DEEP = "its calls are nested too deeply; does a function call itself for ever?"

function guard.weigh()
  if collect("count") > MOST_KILOBYTES then
    collect()
    if collect("count") > MOST_KILOBYTES then
      guard.stop(getinfo(VERY_DEEP, "l") and TOO_DEEP or TOO_LARGE)
    end
  end
end

local function look()
  guard.instructions = guard.instructions - STRIDE
  if not guard.on_the_wire then
    if guard.instructions < 0 then
      guard.stop("it ran for too long; is a loop endless, or a behaviour giving no order?")
    end
    guard.weigh()
    guard.check()
  end
end

function guard.watch(on)
  sethook(on and look or nil, "", STRIDE)
end

function guard.thread(fn)
  local thread = create(fn)
  sethook(thread, look, "", STRIDE)
  return thread
end

-- Some errors end the mod, whoever catches them.
function guard.judge(problem, thread)
  if problem == "not enough memory" then
    guard.stop(TOO_LARGE, thread)
  elseif type(problem) == "string" and find(sub(problem, 1, 200), "stack overflow", 1, true) then
    guard.stop(TOO_DEEP, thread)
  end
  guard.check()
end

-- What a dead coroutine died of, as an error that keeps its place when it is raised again.
function guard.autopsy(thread, problem)
  guard.judge(problem, thread)
  local fault = problem
  if not (type(problem) == "table" and located[problem]) then
    local ok, text = guard.check(pcall(tostring, problem))
    text = ok and sub(text, 1, 2000) or "an error that cannot be shown"
    local place, rest = match(sub(text, 1, 400), "^([^:]+:%d+): ()")
    fault = { where = place, message = sub(text, rest or 1) }
    if not place or sub(place, 1, 11) == "(torchfall)" or sub(place, 1, 3) == "..." then
      fault.where = where(thread)
    end
    located[fault] = true
  end
  guard.check(close(thread))
  return fault
end

return guard
