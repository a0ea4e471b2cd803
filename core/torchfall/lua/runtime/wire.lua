-- The part of msgpack that the server and a mod speak. Other modules add the extension types.

local error, getmetatable, next, rawlen, type = error, debug.getmetatable, next, rawlen, type
local byte, pack, sub, unpack = string.byte, string.pack, string.sub, string.unpack
local concat, math_type = table.concat, math.type

local DEEPEST = 32

local wire = {
  readers = {}, -- by extension type: function(data, at, size), which gives the value
  writers = {}, -- by metatable, or by "function": function(value), which gives bytes or a table
}
local readers, writers = wire.readers, wire.writers

function wire.extension(kind, data)
  return pack(">BI4B", 0xc9, #data, kind) .. data
end

local Bytes = {}
writers[Bytes] = function(wrapped)
  return pack(">Bs4", 0xc6, wrapped[1])
end

function wire.bytes(data)
  return setmetatable({ data }, Bytes)
end

local function write(out, value, depth)
  local kind = type(value)
  if kind == "table" or kind == "function" then
    local writer = writers[kind == "table" and getmetatable(value) or kind]
    value = writer and writer(value) or value
    if type(value) == "string" then
      out[#out + 1] = value
      return
    elseif depth > DEEPEST then
      error("a table is nested too deeply, or contains itself", 0)
    end
    local count, length = 0, rawlen(value)
    for key in next, value do
      count = count + 1
      if math_type(key) ~= "integer" or key < 1 or key > length then
        length = -1
      end
    end
    out[#out + 1] = pack(">BI4", count == length and 0xdd or 0xdf, count)
    if count == length then
      for index = 1, count do
        write(out, value[index], depth + 1)
      end
    else
      for key, part in next, value do
        if type(key) ~= "string" and type(key) ~= "number" then
          error("a table's keys must be text or numbers, not a " .. type(key), 0)
        end
        write(out, key, depth + 1)
        write(out, part, depth + 1)
      end
    end
  elseif kind == "string" then
    out[#out + 1] = pack(">Bs4", 0xdb, value)
  elseif kind == "number" then
    local whole = math_type(value) == "integer"
    out[#out + 1] = whole and pack(">Bi8", 0xd3, value) or pack(">Bd", 0xcb, value)
  elseif value == nil or kind == "boolean" then
    out[#out + 1] = value and "\xc3" or value == nil and "\xc0" or "\xc2"
  else
    error("a coroutine cannot be handed to the game; give its function", 0)
  end
end

-- The first `count` values, of which any may be nil.
function wire.encode(values, count)
  local out = { pack(">BI4", 0xdd, count) }
  for index = 1, count do
    write(out, values[index], 0)
  end
  return concat(out)
end

local NUMBERS = {
  [0xca] = ">f", [0xcb] = ">d", [0xcc] = "B", [0xcd] = ">I2", [0xce] = ">I4", [0xcf] = ">i8",
  [0xd0] = "b", [0xd1] = ">i2", [0xd2] = ">i4", [0xd3] = ">i8",
  [0xc4] = "s1", [0xc5] = ">s2", [0xc6] = ">s4", [0xd9] = "s1", [0xda] = ">s2", [0xdb] = ">s4",
}
local LENGTHS = {
  [0xc7] = "B", [0xc8] = ">I2", [0xc9] = ">I4",
  [0xdc] = ">I2", [0xdd] = ">I4", [0xde] = ">I2", [0xdf] = ">I4",
}

-- A value, and where the next one begins.
local function read(data, at)
  local tag = byte(data, at)
  at = at + 1
  if tag < 0x80 or tag >= 0xe0 then
    return tag < 0x80 and tag or tag - 256, at
  elseif tag >= 0xa0 and tag < 0xc0 then
    return sub(data, at, at + tag - 0xa1), at + tag - 0xa0
  elseif NUMBERS[tag] then
    return unpack(NUMBERS[tag], data, at)
  elseif tag == 0xc0 then
    return nil, at
  elseif tag == 0xc2 or tag == 0xc3 then
    return tag == 0xc3, at
  end
  local length = tag < 0xa0 and tag & 15 or 1 << (tag - 0xd4)
  if LENGTHS[tag] then
    length, at = unpack(LENGTHS[tag], data, at)
  end
  if tag >= 0xc7 and tag <= 0xd8 then
    return readers[byte(data, at)](data, at + 1, length), at + 1 + length
  end
  local result, is_map = {}, tag < 0x90 or tag >= 0xde
  for index = 1, length do
    local key = index
    if is_map then
      key, at = read(data, at)
    end
    result[key], at = read(data, at)
  end
  return result, at
end

wire.read = read
return wire
