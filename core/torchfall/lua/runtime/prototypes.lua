-- The functions that a mod's file has, as Lua compiles them, and a way to make one of them alone.
-- It reads the format of `string.dump` in Lua 5.4. The only bytecode that is loaded has been
-- compiled here from the file's text, and none of it leaves this module.

local server = require("server")

local assert, getinfo, load, setmetatable = assert, debug.getinfo, load, setmetatable
local byte, char, dump, sub = string.byte, string.char, string.dump, string.sub

local HEADER_BYTES, NUMBER_BYTES, INSTRUCTION_BYTES = 31, 8, 4
local NUMBER, TEXT = 3, 4

local prototypes = {}
local files, by_function = {}, setmetatable({}, { __mode = "k" })

-- A list, outer functions first. Each has its `first` and `last` line, and for each upvalue its
-- name, and as its owner the function that declares it. The file's own `_ENV` has no owner.
local function parse(code, path)
  local list, at = {}, HEADER_BYTES + 2

  local function count()
    local value = 0
    repeat
      local part = byte(code, at)
      value, at = value << 7 | part & 0x7f, at + 1
    until part >= 0x80
    return value
  end

  local function skip(size)
    at = at + size
  end

  local function text()
    local size = count()
    skip(size > 0 and size - 1 or 0)
    return sub(code, at - size + 1, at - 1)
  end

  local function read(outer)
    local each = { index = #list + 1, path = path, names = {}, owners = {} }
    list[each.index] = each
    text()
    each.from, each.first, each.last = at, count(), count()
    skip(3)
    skip(count() * INSTRUCTION_BYTES)
    for _ = 1, count() do
      local kind = byte(code, at) & 15
      skip(kind == NUMBER and 1 + NUMBER_BYTES or 1)
      if kind == TEXT then
        text()
      end
    end
    for index = 1, count() do
      local is_local, place = byte(code, at, at + 1)
      each.owners[index] = outer and (is_local == 1 and outer or outer.owners[place + 1])
      skip(3)
    end
    for _ = 1, count() do
      read(each)
    end
    skip(count())
    for _ = 1, 2 * count() do
      count()
    end
    for _ = 1, count() do
      text()
      count()
      count()
    end
    for index = 1, count() do
      each.names[index] = text()
    end
    each.to = at - 1
  end

  read(false)
  assert(at == #code + 1, "this Lua compiles to another format")
  return list
end

-- Nil if the mod has no such file, or it does not compile.
function prototypes.of_file(path)
  if files[path] == nil then
    local text = server.ask("script", path)
    local chunk = text and load(text, "@" .. path, "t", nil)
    files[path] = false
    if chunk then
      local code, by_line = dump(chunk), {}
      local list = parse(code, path)
      for index = 2, #list do
        local others = by_line[list[index].first] or {}
        by_line[list[index].first], others[#others + 1] = others, list[index]
      end
      files[path] = { code = code, list = list, by_line = by_line }
    end
  end
  return files[path] and files[path].list or nil
end

local function body(each)
  return sub(files[each.path].code, each.from, each.to)
end

-- Nil for a function that is not written in a file of the mod.
function prototypes.of(fn)
  if by_function[fn] == nil then
    local info = getinfo(fn, "S")
    local path = sub(info.source, 1, 1) == "@" and sub(info.source, 2)
    local found = path and prototypes.of_file(path) and files[path].by_line[info.linedefined] or {}
    local code = found[1] and dump(fn)
    by_function[fn] = false
    for index = 1, #found do
      local each = found[index]
      if sub(code, each.from - each.to - 1) == body(each) then
        by_function[fn] = each
      end
    end
  end
  return by_function[fn] or nil
end

-- A new function, whose upvalues are all its own, and nil.
function prototypes.make(each)
  local file = files[each.path]
  local header = sub(file.code, 1, HEADER_BYTES)
  local source = sub(file.code, HEADER_BYTES + 2, file.list[1].from - 1)
  return assert(load(header .. char(#each.names) .. source .. body(each), "=", "b", nil))
end

-- The first and last line of each function in a file.
function prototypes.spans(path)
  local list, spans = prototypes.of_file(path) or {}, {}
  for index = 1, #list do
    spans[index] = { list[index].first, list[index].last }
  end
  return spans
end

function prototypes.forget()
  files, by_function = {}, setmetatable({}, { __mode = "k" })
end

return prototypes
