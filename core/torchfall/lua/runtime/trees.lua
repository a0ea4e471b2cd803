-- Behaviour trees, as in `torchfall.api`. A node is a behaviour that fails by returning false.

local guard, server, tasks = require("guard"), require("server"), require("tasks")

local error, select, type, format = error, select, type, string.format
local resume, status, yield = coroutine.resume, coroutine.status, coroutine.yield

local CHECK_SECONDS = 0.1

local trees = {}

local function functions(name, ...)
  for index = 1, select("#", ...) do
    local kind = type((select(index, ...)))
    if kind ~= "function" then
      error(format("argument %d of game.%s must be a function, not %s", index, name, kind), 0)
    end
  end
  return { ... }
end

function trees.sequence(...)
  local nodes = functions("sequence", ...)
  return function(self)
    for index = 1, #nodes do
      if nodes[index](self) == false then
        return false
      end
    end
    return true
  end
end

function trees.selector(...)
  local nodes = functions("selector", ...)
  return function(self)
    for index = 1, #nodes do
      if nodes[index](self) ~= false then
        return true
      end
    end
    return false
  end
end

function trees.condition(test)
  functions("condition", test)
  return function(self)
    return test(self) and true or false
  end
end

function trees.forever(node)
  functions("forever", node)
  return function(self)
    while true do
      node(self)
      self:wait(0)
    end
  end
end

function trees.interrupt(test, node)
  functions("interrupt", test, node)
  return function(self)
    local task = tasks.current() or error("a tree runs only as a behaviour", 0)
    if test(self) then
      return false
    end
    local thread, broken, timer = guard.thread(node), false, nil
    local outer = task.branch
    local branch = { outer = outer }
    timer = server.ask("call", nil, "every", CHECK_SECONDS, function()
      local above = branch
      while above and not above.over do
        above = above.outer
      end
      if above or task.dismissed then
        timer:cancel()
      elseif self:nearest_player() and test(self) then
        broken = true
        self:wake()
      end
    end)
    task.branch = branch
    local ok, result, steers, angle, speed = resume(thread, self)
    while ok and status(thread) == "suspended" do
      local reached = yield(result, steers, angle, speed)
      if broken then
        result = false
        break
      end
      ok, result, steers, angle, speed = resume(thread, reached)
    end
    task.branch, branch.over = outer, true
    if task.is_borrowing then
      task.is_borrowing = false
      server.ask("drop_borrowed", self)
    end
    if not ok then
      error(guard.autopsy(thread, result), 0)
    end
    return result
  end
end

for name, make in next, trees do
  trees[name] = function(...)
    local node = make(...)
    guard.made_of[node] = { maker = name, ... }
    return node
  end
end

return trees
