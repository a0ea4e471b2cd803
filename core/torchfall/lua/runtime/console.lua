-- Runs a line that an admin has typed, and shows what it gives.

local library = require("library")

local getmetatable, load, pairs, select, tostring, type =
  getmetatable, load, pairs, select, tostring, type
local concat, format, sort = table.concat, string.format, table.sort

local DEEPEST, MOST_SHOWN = 3, 24

local function shown(value, depth)
  local class = getmetatable(value)
  if type(value) == "string" then
    return format("%q", value)
  elseif type(value) ~= "table" or (class and class ~= "lasting data") then
    return tostring(value)
  elseif depth == DEEPEST then
    return "{...}"
  end
  local parts, fields = {}, {}
  for key, part in pairs(value) do
    if #parts + #fields == MOST_SHOWN then
      fields[#fields + 1] = "..."
      break
    elseif key == #parts + 1 then
      parts[key] = shown(part, depth + 1)
    else
      fields[#fields + 1] = tostring(key) .. " = " .. shown(part, depth + 1)
    end
  end
  sort(fields)
  parts[#parts + 1] = fields[1] and concat(fields, ", ")
  return "{" .. concat(parts, ", ") .. "}"
end

local function all_shown(...)
  local values = { ... }
  for index = 1, select("#", ...) do
    values[index] = shown(values[index], 0)
  end
  return concat(values, ", ")
end

return function(line, player)
  local expression = "local me = ...; return " .. line
  local text = load(expression, "", "t") and expression or "local me = ...; " .. line
  return all_shown(library.compiled("console", text)(player))
end
