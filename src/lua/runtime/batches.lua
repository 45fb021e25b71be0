-- Where C++ enters a lane to make a list of calls.
local ffi = require("ffi")
local host = require("host") --[[@as Host]]
local compiler = require("compiler")
local instances = require("instances")
local native = require("native")
local variables = require("variables")

local port, state, PHASES = native.port, native.state, instances.PHASES
local ATTACH = #PHASES
local IS_PER_FRAME =
    { earlyTick = true, tick = true, physicsTick = true, postPhysics = true, lateTick = true, _end = true }
---For a function that runs once in a node's life.
local CALLS_WORTH_A_TRACE = 1000
local HOLE_COUNT = 100
local HOLES = ffi.new("int32_t[?]", HOLE_COUNT)

local batches = {}

local function load_loop(phase)
    local source = host.read("batch_loop.lua"):gsub("PHASE", phase)
    return (host.load("batch_loop", source)(variables.selves, port, state))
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

local function attach(script, first, last)
    for index = first, last - 1 do
        local id = port.entries[index]
        state.cursor, state.running, state.careful = index, id, 0
        instances.attach(id, script)
        if state.cursor ~= index then return end
    end
end

local loops = {}
function compiler.on_flush() loops = {} end

---@param work integer a Phase, or ATTACH
---@param script integer
---@param first integer
---@param last integer the hole that ends the list
function batches.run(work, script, first, last)
    if work == ATTACH then return attach(instances.script(script), first, last) end
    local key = script * ATTACH + work
    local loop = loops[key]
    if not loop then
        local phase = PHASES[work + 1]
        if not IS_PER_FRAME[phase] and last - first < CALLS_WORTH_A_TRACE then
            return interpreted_loop(phase)(first, last)
        end
        loop = compiled_loop(phase)
        loops[key] = loop
    end
    loop(first, last)
end

jit.off(true, true)

return batches
