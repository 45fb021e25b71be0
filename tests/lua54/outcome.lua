-- Runs a case, and puts what came of it in a line that is the same on Lua 5.4 and on tutti if they agree.
---@per_lane
local outcome = {}

local function escape(character)
    return ("\\%03d"):format(character:byte())
end

---A whole float counts as the integer, and NaN has no sign.
local function describe(value, depth)
    if type(value) == "string" then return '"' .. value:gsub("[^ -~]", escape) .. '"' end
    if value ~= value then return "nan" end
    if type(value) == "number" then return value == 0 and "0" or ("%.17g"):format(value) end
    if type(value) ~= "table" then
        return (value == nil or type(value) == "boolean") and tostring(value) or type(value)
    end
    if depth == 0 then return "table" end
    local entries = {}
    for key, item in next, value do
        entries[#entries + 1] = describe(key, 0) .. "=" .. describe(item, depth - 1)
    end
    table.sort(entries)
    return "{" .. table.concat(entries, " ") .. "}"
end

---Errors are worded differently, so only one that a case raises itself, with a `!`, counts for more than its line.
local function describe_error(raised)
    if type(raised) ~= "string" then return "error " .. describe(raised, 2) end
    if raised:find("not supported", 1, true) then return "unsupported " .. describe(raised) end
    return raised:find("!", 1, true) and "error " .. describe(raised) or "error"
end

local function run(case)
    local words = {}
    local function note(...)
        for index = 1, select("#", ...) do
            local value = select(index, ...)
            words[#words + 1] = describe(value, 2)
        end
        words[#words + 1] = ";"
        return ...
    end
    local function show(has_worked, ...)
        if has_worked then return note(...) end
        words[#words + 1] = describe_error((...))
    end
    show(pcall(case, note, show))
    return table.concat(words, " ")
end

---@param name string a module that gives the case: a function of `note`, which records values, and of `show`, which
---records the results of a `pcall`
---@param runs integer the later ones are of compiled code, and must agree with the first
---@return string
function outcome.of(name, runs)
    local is_loaded, case = pcall(require, name)
    if not is_loaded then return describe_error(case:gsub("!", "")) end
    local first = run(case)
    for _ = 2, runs do
        local later = run(case)
        if later ~= first then return first .. " and later " .. later end
    end
    return first
end

return outcome
