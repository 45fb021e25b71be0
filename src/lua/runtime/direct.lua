-- Calls C++ functions that take and give plain data without making any Value: the arguments are stored in the lane's
-- cells as C++ would have them. A call with arguments that do not fit goes the general way, which says what is wrong.
local ffi = require("ffi")
local access = require("access")
local layouts = require("layouts")
local native = require("native")
local wire = require("wire")

local port, calls, receive, take, slot_of = native.port, native.calls, wire.receive, access.take, access.slot_of
local set_direct = calls.set_direct
local READ, CHANGE, REACH = native.Intent.READ_FIELD, native.Intent.CHANGE, native.Reach
local CELL_BYTES = 64

local direct = {}

---What the written code can name.
---@type table<string, any>
direct.scope = {
    CELLS = ffi.cast("char *", port.direct_cells),
    slot_of = slot_of,
}

---Returns whether a direct call has a result, or raises its error.
local function conclude(status)
    if status < 0 then receive(status) end
    return status > 0
end

---Gets leave to change a node, and returns its slot.
function direct.scope.taken(target, ...)
    local slot = slot_of(target)
    take(slot, CHANGE)
    return slot
end

function direct.scope.set(slot, field)
    conclude(set_direct(port, slot, field))
end

---The code that hands `value`, which fits, to the setter of a field of `target`.
---@param field FieldInfo
---@return string
function direct.setter(field)
    local store = layouts.store(field, "CELLS", CELL_BYTES, "value")
    return ("local slot = taken(target) %s set(slot, %d)"):format(store, field.id)
end

---The code that takes a record apart into locals, and sets `fits_NAME` if it has only keys that it may have.
---There is no loop, which a trace could not pass through.
---@param record Layout
---@param name string
local function unpack_record(record, name)
    local locals, members, is_known = {}, {}, {}
    for index, field in ipairs(record.fields) do
        locals[index], members[index] = name .. "_" .. field.name, ("%s[%q]"):format(name, field.name)
        is_known[index] = ("key == %q"):format(field.name)
    end
    local skip_key = ("if %s then key = next($, key) end\n"):format(table.concat(is_known, " or "))
    local code = [[
local fits_$, %s = $ == nil
if type($) == "table" and not metatable_of($) then
    local key = next($)
    %s
    fits_$, %s = key == nil, %s
end]]
    local list = table.concat(locals, ", ")
    return (code:format(list, skip_key:rep(#locals), list, table.concat(members, ", ")):gsub("%$", name))
end

---@class Arguments
---@field names string[]
---@field preparations string[]
---@field checks string[]
---@field stores string[]

---@param arguments Arguments
---@param record Layout
---@param name string
---@param offset integer
local function add_record(arguments, record, name, offset)
    table.insert(arguments.preparations, unpack_record(record, name))
    table.insert(arguments.checks, "fits_" .. name)
    table.insert(arguments.stores, ("copy(CELLS + %d, %q, %d);"):format(offset, record.bytes, #record.bytes))
    for _, field in ipairs(record.fields) do
        local value = name .. "_" .. field.name
        local store = layouts.store(field, "CELLS", offset + field.offset, value)
        table.insert(arguments.checks, ("(%s == nil or %s)"):format(value, layouts.check(field, value)))
        table.insert(arguments.stores, ("if %s ~= nil then %s end"):format(value, store))
    end
end

---@param parameters Layout[]
---@return Arguments
local function arguments_for(parameters)
    local arguments = { names = {}, preparations = {}, checks = { 'select("#", ...) == 0' }, stores = {} }
    for index, parameter in ipairs(parameters) do
        local name = "argument" .. index
        arguments.names[index] = name
        if parameter.fields then
            add_record(arguments, parameter, name, index * CELL_BYTES)
        else
            table.insert(arguments.checks, layouts.check(parameter, name))
            table.insert(arguments.stores, layouts.store(parameter, "CELLS", index * CELL_BYTES, name))
        end
    end
    return arguments
end

---@param result Layout?
local function result_code(result)
    if not result then return "return" end
    local members = {}
    for index, field in ipairs(result.fields or {}) do
        members[index] = ("[%q] = %s"):format(field.name, layouts.load(field, "CELLS", field.offset))
    end
    local value = result.fields and ("{ %s }"):format(table.concat(members, ", ")) or layouts.load(result, "CELLS", 0)
    return ("if has_result then return %s end return nil"):format(value)
end

---@param info MethodInfo
local function leave_for(info)
    if info.reach == REACH.NODE and not info.const then return "local slot = taken(target)" end
    local request = ("request(slot, %d, %d)"):format(info.const and READ or CHANGE, info.reach)
    return "local slot = slot_of(target) " .. (info.reach == REACH.TREE and "" or request)
end

local TEMPLATE = [[
return function(%s)
    %s
    if not (%s) then return generally(%s) end
    %s
    %s
    local has_result = conclude(call(port, slot, %d))
    %s
end]]

---The function for a method of a node type or of a module.
---@param info MethodInfo
---@param generally function makes the same call with Values
---@param is_of_node boolean
---@return function
function direct.bind(info, generally, is_of_node)
    if not info.direct then return generally end
    local arguments = arguments_for(info.direct)
    if is_of_node then table.insert(arguments.names, 1, "target") end
    table.insert(arguments.names, "...")
    local names = table.concat(arguments.names, ", ")
    local source = TEMPLATE:format(
        names,
        table.concat(arguments.preparations, "\n"),
        table.concat(arguments.checks, " and "),
        names,
        is_of_node and leave_for(info) or "local slot = 0", -- Before the stores, since it may suspend.
        table.concat(arguments.stores, "\n"),
        info.id,
        result_code(info.direct.result)
    )
    return layouts.run(source, direct.scope, {
        generally = generally,
        call = is_of_node and calls.call_direct or calls.call_module_direct,
        conclude = conclude,
        port = port,
        request = access.request,
        copy = ffi.copy,
        select = select,
        next = next,
        metatable_of = debug.getmetatable,
    })
end

for _, writer in ipairs({ unpack_record, add_record, arguments_for, result_code, direct.bind }) do
    jit.off(writer)
end

return direct
