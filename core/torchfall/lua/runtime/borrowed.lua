-- Functions that come from the server: the mod's own again, or those of others' definitions.
-- One of those has a number below zero, and calling it is a request. See `borrowing.py`.

local server, tasks, wire = require("server"), require("tasks"), require("wire")

local error, unpack, yield = error, string.unpack, coroutine.yield
local ask, SLEEP = server.ask, tasks.SLEEP

local FUNCTION = 3

local function plain(number)
  return function(...)
    return (ask("call_borrowed", number, ...))
  end
end

local function behaviour(number)
  return function(self)
    local task, reached = tasks.current(), nil
    if not task or self ~= task.entity then
      error("a behaviour is called as behaviour(self), in that entity's own; see behave", 0)
    end
    while true do
      if not task.dismissed then
        local has_ended, value = ask("step_borrowed", number, self, reached)
        task.is_borrowing = not has_ended
        if has_ended then
          return value
        end
        task.plain_for = not value and self or nil
      end
      reached = yield(SLEEP) < 0
    end
  end
end

wire.readers[FUNCTION] = function(data, at)
  local number, is_a_behaviour = unpack("<i8B", data, at)
  if not server.functions[number] then
    server.enrol(number, is_a_behaviour == 1 and behaviour(number) or plain(number))
  end
  return server.functions[number]
end
