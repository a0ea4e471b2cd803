-- The conversation with the server, in lockstep over the worker's standard input and output.
-- Each message brings along what the other side has yet to learn, so no call overtakes a write.

local guard, wire = require("guard"), require("wire")

local error, next, select = error, next, select
local concat, pack, unpack, spread = table.concat, string.pack, string.unpack, table.unpack
local input, output, clock, exit = io.stdin, io.stdout, os.clock, os.exit
local read, write, flush = input.read, output.write, output.flush

local FUNCTION, MOST_QUEUED = 3, 256
local ANSWER, MISTAKE = 0, 1

local server = {
  hear = {}, -- by subject: function(update)
  proxies = setmetatable({}, { __mode = "v" }), -- the stand-ins for the server's objects, by key
  journal = nil, -- function(), which gives the encoded changes to lasting data
  captures = nil, -- function(fn), which gives a text that tells it from others of its code
  functions = {},
  members = nil, -- those of `game` that Lua has so far, by name
}
local proxies, functions = server.proxies, server.functions
local numbers, last_number, collected, queued = {}, 0, {}, {}
local turn_began = 0 -- on Windows, `clock` also runs while the server has its turn

function server.enrol(number, fn)
  numbers[fn], functions[number] = number, fn
end

function server.is_borrowed(fn)
  return (numbers[fn] or 0) < 0
end

wire.writers["function"] = function(fn)
  if not numbers[fn] then
    last_number = last_number + 1
    server.enrol(last_number, fn)
  end
  return wire.extension(FUNCTION, pack("<i8z", numbers[fn], server.captures(fn)) .. guard.origin(fn))
end

function server.hear.dropped(dropped)
  for index = 1, #dropped do
    numbers[functions[dropped[index]]], functions[dropped[index]] = nil, nil
  end
end

-- For a stand-in that has been collected. It may have been sent again since.
function server.give_back(key)
  collected[#collected + 1] = key
end

local function returned()
  if not collected[1] then
    return "\x90"
  end
  local keys, all = {}, collected
  collected = {}
  for index = 1, #all do
    keys[#keys + 1] = not proxies[all[index]] and all[index] or nil
  end
  return wire.encode(keys, #keys)
end

function server.send(...)
  local body, journal = wire.encode({ ... }, select("#", ...)), server.journal()
  local keys, calls = returned(), "\x90"
  if queued[1] then
    calls, queued = pack(">BI4", 0xdd, #queued) .. concat(queued), {}
  end
  local head = pack(">BBd", 0x95, 0xcb, clock() - turn_began)
  local length = pack("<I4", #head + #journal + #calls + #keys + #body)
  guard.on_the_wire = true
  write(output, length, head, journal, calls, keys, body)
  flush(output)
end

function server.receive()
  local data = read(input, unpack("<I4", read(input, 4) or exit(0)) + 0) or exit(0)
  guard.on_the_wire, turn_began = false, clock()
  local message = wire.read(data, 1)
  for subject, update in next, message[1] do
    server.hear[subject](update)
  end
  return message
end

function server.ask(...)
  guard.check()
  server.send(...)
  local _, verdict, count, values = spread(server.receive(), 1, 4)
  if verdict == ANSWER then
    return spread(values, 1, count)
  elseif verdict ~= MISTAKE then
    guard.stop(values[1])
  end
  error(values[1], 0)
end

-- An encoded call, which the server carries out ahead of whatever it is next told.
function server.queue(call)
  guard.check()
  queued[#queued + 1] = call
  if #queued >= MOST_QUEUED then
    server.ask("nothing")
  end
end

return server
