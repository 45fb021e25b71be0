-- Where C++ enters a lane to make a list of calls.
local ffi = require("ffi")
local host = require("host") --[[@as Host]]
local compiler = require("compiler")
local instances = require("instances")
local methods = require("methods")
local native = require("native")
local reloading = require("reloading")
local tasks = require("tasks")
local variables = require("variables")
local wire = require("wire")

local port, state, world, PHASES = native.port, native.state, native.world, instances.PHASES
local SLOT = require("references").SLOT
local KINDS = native.CallKind
local IS_PER_FRAME =
    { earlyTick = true, tick = true, physicsTick = true, postPhysics = true, lateTick = true, _end = true }
---For a function that runs once in a node's life.
local CALLS_WORTH_A_TRACE = 1000
local HOLE_COUNT = 100
local HOLES = ffi.new("int32_t[?]", HOLE_COUNT)

local batches = {}

local function load_loop(phase)
    local source = host.read("batch_loop.lua"):gsub("PHASE", phase)
    return (host.load("batch_loop", source)(variables.awake, port, state))
end

---A loop that first runs over nothing but holes has the empty loop for its root trace, which cannot fail. The script
---is then a side trace, whose failures blacklist nothing.
local function compiled_loop(phase)
    local loop, entries = load_loop(phase), port.entries
    port.entries = HOLES
    compiler.reset_counters()
    loop(0, HOLE_COUNT - 1)
    port.entries = entries
    return loop
end

local interpreted = {}

local function interpreted_loop(phase)
    if not interpreted[phase] then
        interpreted[phase] = load_loop(phase)
        jit.off(interpreted[phase])
    end
    return interpreted[phase]
end

-- `each` stays interpreted, where the FFI is slow, so its two steps are functions that can be compiled.

local function move_to(index, is_instance)
    local entry = port.entries[index]
    state.cursor, state.running, state.careful, port.age[0] = index, is_instance and entry or 0, 0, 0
    return entry
end

local function is_at(index)
    return state.cursor == index
end

local function each(first, last, action, script)
    for index = first, last - 1 do
        action(move_to(index, script ~= nil), script)
        if not is_at(index) then return end
    end
end

local function dispatch(target, method, ...)
    if type(method) == "number" then return tasks.wake(method, ...) end
    if variables.is_off(world.gates[target[SLOT]].instance, method) then return end
    methods.call(target, method, ...)
end

local function deliver(message)
    dispatch(wire.ask(host.services.message, 0, message))
end

local loops = {}
function compiler.on_flush()
    loops = {}
end

---@param kind integer
---@param phase_number integer
---@param script integer
---@param first integer
---@param last integer the hole that ends the list
function batches.run(kind, phase_number, script, first, last)
    if kind == KINDS.ATTACH then return each(first, last, instances.attach, instances.script(script)) end
    if kind == KINDS.MESSAGE then return each(first, last, deliver) end
    if kind == KINDS.ALARM then return each(first, last, tasks.ring) end
    if kind == KINDS.RELOAD then return each(first, last, reloading.renew, instances.script(script)) end

    local key = script * #PHASES + phase_number
    local loop = loops[key]
    if not loop then
        local phase = PHASES[phase_number + 1]
        if not IS_PER_FRAME[phase] and last - first < CALLS_WORTH_A_TRACE then
            return interpreted_loop(phase)(first, last)
        end
        loop = compiled_loop(phase)
        loops[key] = loop
    end
    loop(first, last)
end

for _, above_scripts in ipairs({ batches.run, each, compiled_loop, interpreted_loop }) do
    jit.off(above_scripts)
end

return batches
