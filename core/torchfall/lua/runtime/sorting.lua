-- A mod's `table.sort`. In a long list Lua's own picks pivots by the clock, so that ties fall
-- differently each time. Such a list is merged instead, which leaves ties as they were.

local guard = require("guard")

local move, sort, type = table.move, table.sort, type

local LONGEST_STEADY <const> = 100 -- Lua's RANLIMIT
local MERGING <const> = 10 -- instructions for each element and round, which a mod is not charged

local function less(first, second)
  return first < second
end

local function merge(from, into, low, middle, high, is_before)
  local left, right = low, middle + 1
  for place = low, high do
    if left > middle or (right <= high and is_before(from[right], from[left])) then
      into[place], right = from[right], right + 1
    else
      into[place], left = from[left], left + 1
    end
  end
  guard.instructions = guard.instructions + MERGING * (high - low)
end

return function(list, is_before)
  local count = type(list) == "table" and #list or 0
  if count <= LONGEST_STEADY or (is_before == nil and type(list[1]) ~= "table") then
    return sort(list, is_before)
  end
  local from, into, width = move(list, 1, count, 1, {}), {}, 1
  while width < count do
    for low = 1, count, 2 * width do
      local middle, high = low + width - 1, low + 2 * width - 1
      middle, high = middle < count and middle or count, high < count and high or count
      merge(from, into, low, middle, high, is_before or less)
    end
    from, into, width = into, from, 2 * width
  end
  move(from, 1, count, 1, list)
end
