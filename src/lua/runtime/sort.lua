-- `table.sort`, as a stable merge sort. In Lua it is compiled together with the comparison, which may also suspend.
-- Each script gets a copy of its own, so that no trace has to choose among many scripts' comparisons.
local length = ...
local check_loop = require("watchdog").check_loop
local expect = require("arguments").expect
local less = require("comparisons").less
local new_table = require("table.new")

local min = math.min
local RUN = 24

---One flat loop, since a trace compiler does badly on short loops within loops. It swaps, so that an error in a
---comparison loses no item.
local function insertion_sort(items, first, last, before)
    local newest, at = first + 1, first + 1
    while newest <= last do
        local item, left = items[at], items[at - 1]
        local moves = before(item, left)
        if moves then
            items[at - 1], items[at] = item, left
        end
        if moves and at - 1 > first then
            at = at - 1
        else
            newest = newest + 1
            at = newest
        end
    end
end

local function merge(from, into, first, middle, last, before)
    local left, right = first, middle + 1
    for index = first, last do
        check_loop()
        if left > middle or (right <= last and before(from[right], from[left])) then
            into[index], right = from[right], right + 1
        else
            into[index], left = from[left], left + 1
        end
    end
end

return function(target, before, ...)
    expect(target, 1, "sort", "table")
    local count = length(target)
    if count < 2 then return end
    if before == nil then before = less end
    expect(before, 2, "sort", "function")
    if count <= RUN then
        insertion_sort(target, 1, count, before)
        return
    end

    local items = new_table(count, 0)
    for index = 1, count do
        check_loop()
        items[index] = target[index]
    end
    for first = 1, count, RUN do
        check_loop()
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
