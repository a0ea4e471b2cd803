-- A mod's `debug`. It opens only functions that the mod has loaded itself, whose upvalues the mod
-- could reach anyway, and never the sandbox's or Lua's own.
-- It gives the function that makes it, from the `setmetatable` that the mod has.

local error, type = error, type
local getinfo, set_class, traceback = debug.getinfo, debug.setmetatable, debug.traceback
local getupvalue, setupvalue, upvaluejoin = debug.getupvalue, debug.setupvalue, debug.upvaluejoin

local SANDBOX = getinfo(1, "S").source

local function is_the_mods(fn)
  local info = type(fn) == "function" and getinfo(fn, "S")
  return info and info.what ~= "C" and info.source ~= SANDBOX
end

local debug = { getmetatable = getmetatable, traceback = traceback } -- which minds `__metatable`

function debug.getinfo(first, second, third)
  local info
  if type(first) == "thread" then
    info = getinfo(first, second, third)
  elseif type(first) == "number" and first > 0 and not getinfo(1, "t").istailcall then
    info = getinfo(first + 1, second) -- this function is a level too
  else
    info = getinfo(first, second)
  end
  if info and not is_the_mods(info.func) then
    info.func = nil
  end
  return info
end

function debug.getupvalue(fn, index)
  if is_the_mods(fn) then
    return getupvalue(fn, index)
  end
  return nil
end

function debug.setupvalue(fn, index, value)
  return is_the_mods(fn) and setupvalue(fn, index, value) or nil
end

function debug.upvaluejoin(fn, index, other, other_index)
  if not (is_the_mods(fn) and is_the_mods(other)) then
    error("debug.upvaluejoin takes only functions of this mod", 2)
  end
  upvaluejoin(fn, index, other, other_index)
end

function debug.gethook()
  return "external hook" -- Lua's word for one that is not the script's to change
end

return function(checked_setmetatable)
  -- The metatable of text is the mod's own. Those of the game's objects stay protected.
  function debug.setmetatable(value, class)
    return (type(value) == "string" and set_class or checked_setmetatable)(value, class)
  end
  return debug
end
