-- What libraries written for a desktop Lua expect to find: names from older versions, an `io`
-- that prints and has no files, and an empty environment.
-- It gives the function that adds them to a mod's globals, which gives one that flushes `io`.

local server = require("server")

local error, select, setmetatable, tostring, type = error, select, setmetatable, tostring, type
local abs, exp, floor, huge, log = math.abs, math.exp, math.floor, math.huge, math.log
local concat, gmatch, match, sub = table.concat, string.gmatch, string.match, string.sub

local NO_FILES, NO_SUCH_FILE = "a mod has no files but those that it can `require`", 2
local LONGEST_LINE = 1000

local function add_old_math(math)
  math.atan2, math.mod = math.atan, math.fmod
  function math.pow(base, exponent)
    return base ^ exponent
  end
  function math.log10(x)
    return log(x, 10)
  end
  function math.cosh(x)
    return (exp(x) + exp(-x)) / 2
  end
  function math.sinh(x)
    return (exp(x) - exp(-x)) / 2
  end
  function math.tanh(x)
    return 1 - 2 / (exp(2 * x) + 1)
  end
  -- In two steps, since a power of two may be out of range where the product is not.
  local function ldexp(fraction, exponent)
    return fraction * 2.0 ^ (exponent // 2) * 2.0 ^ (exponent - exponent // 2)
  end
  math.ldexp = ldexp
  function math.frexp(x)
    if x == 0 or not (abs(x) < huge) then
      return x, 0
    end
    local exponent = floor(log(abs(x + 0.0), 2))
    local size = abs(ldexp(x, -exponent))
    exponent = exponent + (size >= 1 and 1 or size < 0.5 and -1 or 0)
    return ldexp(x, -exponent), exponent
  end
end

local function add_old_tables(globals)
  local table, following = globals.table, globals.next
  globals.unpack, globals.loadstring = table.unpack, globals.load
  function table.getn(list)
    return #list
  end
  function table.maxn(list)
    local most = 0
    for key in following, list do
      most = type(key) == "number" and key > most and key or most
    end
    return most
  end
end

local function refuse(name)
  return nil, tostring(name) .. ": " .. NO_FILES, NO_SUCH_FILE
end

local function nothing()
  return nil
end

local function print(line)
  server.ask("print", line)
end

-- Gives `io`, and a function that prints what has been written since the last line's end.
local function console_io()
  local File, unfinished = {}, ""
  File.__index = File
  local stdout, stderr = setmetatable({}, File), setmetatable({}, File)
  local stdin = setmetatable({}, File)

  local function flush()
    local line = unfinished
    unfinished = ""
    return line == "" or print(line) or true
  end

  function File.write(file, ...)
    for index = 1, select("#", ...) do
      local kind = type((select(index, ...)))
      if kind ~= "string" and kind ~= "number" then
        error("bad argument #" .. index .. " to 'write' (string expected, got " .. kind .. ")", 2)
      end
    end
    local text = unfinished .. concat({ ... })
    local lines, rest = match(text, "^(.*\n)(.*)$")
    unfinished = sub(rest or text, 1, LONGEST_LINE)
    for line in gmatch(lines or "", "(.-)\n") do
      print(line)
    end
    return file
  end

  function File.flush(file)
    return flush() and file
  end

  function File.lines()
    return nothing
  end

  File.read, File.close, File.setvbuf = nothing, flush, flush

  local function standard(file)
    return function(other)
      return other and other ~= file and error(NO_FILES, 2) or file
    end
  end

  local io = { stdout = stdout, stderr = stderr, stdin = stdin, open = refuse, popen = refuse }
  io.input, io.output = standard(stdin), standard(stdout)
  io.read, io.flush, io.close = nothing, flush, flush
  function io.write(...)
    return File.write(stdout, ...)
  end
  function io.lines(name)
    return name and error((select(2, refuse(name))), 2) or nothing
  end
  function io.type(value)
    return (value == stdout or value == stderr or value == stdin) and "file" or nil
  end
  return io, flush
end

return function(globals)
  add_old_math(globals.math)
  add_old_tables(globals)
  globals.os.getenv = nothing
  local flush
  globals.io, flush = console_io()
  return flush
end
