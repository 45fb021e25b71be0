-- `table.sort`, as a stable merge sort. In Lua it is compiled together with the comparison, which may also suspend.
-- Each script gets a copy of its own, so that no trace has to choose among many scripts' comparisons.
local length = ...
local fail = require("faults").fail
local new_table = require("table.new")

local type, min = type, math.min
local RUN = 24

local function less(a, b)
    return a < b
end

---One flat loop, since a trace compiler does badly on short loops within loops.
local function insertion_sort(items, first, last, before)
    local next_index, hole, item = first + 2, first + 1, items[first + 1]
    while hole <= last do
        if hole > first and before(item, items[hole - 1]) then
            items[hole] = items[hole - 1]
            hole = hole - 1
        else
            items[hole] = item
            hole, item, next_index = next_index, items[next_index], next_index + 1
        end
    end
end

local function merge(from, into, first, middle, last, before)
    local left, right = first, middle + 1
    for index = first, last do
        if left > middle or (right <= last and before(from[right], from[left])) then
            into[index], right = from[right], right + 1
        else
            into[index], left = from[left], left + 1
        end
    end
end

return function(target, before, ...) -- luacheck: no unused args
    if type(target) ~= "table" then fail("bad argument #1 to 'sort' (table expected, got %s)", type(target)) end
    before = before or less
    local count = length(target)
    if count < 2 then return end

    -- The work is done on a copy, so that an error in a comparison loses no item.
    local items = new_table(count + 1, 0)
    for index = 1, count do
        items[index] = target[index]
    end
    for first = 1, count, RUN do
        insertion_sort(items, first, min(first + RUN - 1, count), before)
    end
    local width, spare = RUN, nil
    while width < count do
        spare = spare or new_table(count, 0)
        for first = 1, count, 2 * width do
            merge(items, spare, first, min(first + width - 1, count), min(first + 2 * width - 1, count), before)
        end
        items, spare, width = spare, items, 2 * width
    end
    for index = 1, count do
        target[index] = items[index]
    end
end
