-- `string`. LuaJIT cannot suspend under its own `gsub`, so what that would call back is called from here.
local fail = require("faults").fail
local values = require("values")

local type, find, sub, raw_gsub = type, string.find, string.sub, string.gsub

local strings = { format = require("formatting") }

for name in ("find gmatch rep"):gmatch("%a+") do
    strings[name] = string[name]
end

for name, member in pairs(require("text")) do
    strings[name] = member
end
require("on_demand")("packing", "pack packsize unpack", strings)

local raw_match = string.match

local function pass(...)
    return ...
end

---A trace can go on after a call of C only if it knows how many results it wants, which `tonumber(s:match(p))` does
---not. So a few are asked for; no capture is nil, which tells how many there were.
function strings.match(text, pattern, from)
    local first, second, third, fourth = raw_match(text, pattern, from)
    if second == nil then return first end
    if third == nil then return first, second end
    if fourth == nil then return first, second, third end
    return pass(raw_match(text, pattern, from))
end

local function replacement_for(replace, text, first, last, ...)
    if not first then return nil end
    local whole = sub(text, first, last)
    local value
    if type(replace) == "table" then
        value = replace[... or whole]
    elseif ... then
        value = replace(...)
    else
        value = replace(whole)
    end
    if value and type(value) ~= "string" and type(value) ~= "number" then
        fail("invalid replacement value (a %s) in 'gsub'", values.kind_of(value))
    end
    return first, last, value or whole
end

local function skip_if_repeated(previous_end, replace, text, first, last, ...)
    if first and last == previous_end then return first, last, nil end -- An empty match right after another.
    return replacement_for(replace, text, first, last, ...)
end

function strings.gsub(text, pattern, replace, most, ...)
    if type(replace) ~= "function" and type(replace) ~= "table" then
        local result, count = raw_gsub(text, pattern, replace, most)
        return result, count
    end
    text = sub(text, 1)
    local parts, count, copied, from, previous_end = {}, 0, 0, 1, -1
    while count < (most or math.huge) and from <= #text + 1 do
        local first, last, value = skip_if_repeated(previous_end, replace, text, find(text, pattern, from))
        if not (first and last) then break end
        if value then
            parts[2 * count + 1], parts[2 * count + 2] = sub(text, copied + 1, first - 1), value
            count, copied, previous_end = count + 1, last, last
        end
        from = math.max(last, first) + 1
        if sub(pattern, 1, 1) == "^" then break end
    end
    return table.concat(parts) .. sub(text, copied + 1), count
end

return strings
