-- This lane's end of wire.h: values to C++ and back, and the services of services.cpp.
local ffi = require("ffi")
local host = require("host") --[[@as Host]]
local copy = require("marshal").copy
local fail = require("faults").fail
local native = require("native")
local new_table = require("table.new")
local references = require("references")
local values = require("values")
local vectors = require("vectors")
local watchdog = require("watchdog")

local type, pairs, rawget, map = type, pairs, rawget, values.map
local port, calls, serve_scripted = native.port, native.calls, host.serve_scripted
local push_nil, push_bool, push_number, push_string =
    calls.push_nil, calls.push_bool, calls.push_number, calls.push_string
local push_floats, push_node, push_asset, push_table =
    calls.push_floats, calls.push_node, calls.push_asset, calls.push_table
local serve = calls.serve
local KIND, ADDRESS, SLOT, GENERATION = values.KIND, values.ADDRESS, references.SLOT, references.GENERATION
local FAILED_IN_ENGINE, FAILED_IN_SCRIPT, FAILED_AS_RUNAWAY =
    native.Failed.IN_ENGINE, native.Failed.IN_SCRIPT, native.Failed.AS_RUNAWAY
local KINDS = host.kinds
local NIL, BOOL, NUMBER, STRING = KINDS["nil"], KINDS.bool, KINDS.number, KINDS.string
local NODE, ASSET, TABLE = KINDS.node, KINDS.asset, KINDS.table

local wire = { UID = values.secret_key("uid") }
local UID = wire.UID

---Gives this lane's object for an asset. Set by assets.lua.
---@type fun(uid: number): any
wire.asset_of = nil

local vector_of_kind = {}
for name, vector in pairs(vectors) do
    vector_of_kind[KINDS[name]] = vector
end

local push_members

---Takes what `copy` has made, so it can neither fail nor suspend with half of a request pushed.
local function push(value)
    local lua_type = type(value)
    if lua_type == "number" then
        push_number(port, value)
    elseif lua_type == "string" then
        push_string(port, value, #value)
    elseif lua_type == "boolean" then
        push_bool(port, value)
    elseif lua_type == "nil" then
        push_nil(port)
    elseif lua_type == "table" then
        push_members(value)
    elseif value[KIND] == "node" then
        push_node(port, value[SLOT] == 0 and value[ADDRESS] or value[SLOT], value[GENERATION])
    elseif value[KIND] == "asset" then
        push_asset(port, value[UID])
    else
        push_floats(port, KINDS[value[KIND]], vectors[value[KIND]].components(value))
    end
end

function push_members(source)
    local items, entries = 0, 0
    while rawget(source, items + 1) ~= nil do
        items = items + 1
        push(source[items])
    end
    for key, value in pairs(source) do
        if type(key) ~= "number" or key < 1 or key > items or key % 1 ~= 0 then
            entries = entries + 1
            push(key)
            push(value)
        end
    end
    push_table(port, items, entries)
end

local function send(...)
    map(push, map(copy, ...))
end
wire.send = send

local read_members

---Returns the value that starts at a cell, and the cell after it.
---@param at integer
---@return any, integer
local function read(at)
    local cell = port.cells[at]
    local kind, value = cell.kind, nil
    if kind == NUMBER then
        value = cell.number
    elseif kind == STRING then
        value = ffi.string(cell.text, cell.size)
    elseif kind == BOOL then
        value = cell.number ~= 0
    elseif kind == NODE then
        value = cell.number ~= 0 and references.to(cell.size) or references.to_gone(cell.size, cell.entries)
    elseif kind == ASSET then
        value = wire.asset_of(cell.number)
    elseif kind == TABLE then
        value, at = read_members(at + 1, cell.size, cell.entries)
        return value, at
    elseif kind ~= NIL then
        value = vector_of_kind[kind].load(cell.floats, 0)
    end
    return value, at + 1
end

function read_members(at, items, entries)
    local result = new_table(items, entries)
    for index = 1, items do
        result[index], at = read(at)
    end
    for _ = 1, entries do
        local key, value
        key, at = read(at)
        value, at = read(at)
        if key ~= nil then result[key] = value end
    end
    return result, at
end

---Three at a time, since the compiler unrolls only so much recursion.
local function receive_from(at, count, ...)
    local value, after = read(at)
    if count == 1 then return value end
    local second, third
    second, after = read(after)
    if count == 2 then return value, second end
    third, after = read(after)
    if count == 3 then return value, second, third end
    return value, second, third, receive_from(after, count - 3)
end

---The values that C++ has just sent. A negative count says that it has sent an error.
local function receive(count, ...)
    if count == 1 then return (read(0)) end
    if count == 0 then return end
    if count == FAILED_IN_ENGINE then fail((read(0))) end
    if count == FAILED_IN_SCRIPT then error((read(0)), 0) end
    if count == FAILED_AS_RUNAWAY then watchdog.stop((read(0))) end
    return receive_from(0, count)
end
wire.receive = receive

---Asks for a service that runs no script, without leaving compiled code.
---@param service integer
---@param slot integer
---@param index integer
---@param ... any
---@return any ...
function wire.ask(service, slot, index, ...)
    send(...)
    return receive(serve(port, service, slot, index))
end

---Asks for a service that may run scripts. The world must be this call's alone.
---@param service integer
---@param slot integer
---@param index integer
---@param ... any
---@return any ...
function wire.ask_scripted(service, slot, index, ...)
    send(...)
    return receive(serve_scripted(service, slot, index))
end

return wire
