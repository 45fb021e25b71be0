-- Keeps LuaJIT compiling. The runtime's Lua follows two rules for its sake:
--
-- * No function ends in a tail call to a builtin or an FFI constructor; hence `return (f(x))`. A trace that starts in
--   such a function cannot finish, and after eleven tries every trace that calls it is refused as well.
-- * A function that may suspend or call into C++'s scripted side takes an unused `...`. No trace starts in a vararg
--   function, and one that started there and went the slow way would stop every caller from inlining it.
local port = require("native").port
local reasons = require("vmdef").traceerr

local compiler = {}

---Called after all machine code has been dropped.
---@type fun()
compiler.on_flush = nil

-- A script takes 4 to 17 traces, and each `call` a few tail calls, which count as unrolled loops.
jit.opt.start(
    "maxtrace=60000",
    "maxmcode=131072",
    "maxrecord=12000",
    "maxirconst=2000",
    "maxsnap=2000",
    "loopunroll=60"
)

-- This LuaJIT can move a load past a call of C that changes the memory, when it fuses the load into its use.
jit.opt.start("-fuse")

-- A function that fails as the start of a trace for one of these reasons is still fine to inline.
local PARDONED = {
    ["NYI: return to lower frame"] = true,
    ["leaving loop in root trace"] = true,
    ["JIT compilation disabled for function"] = true,
}
local MOST_SECOND_CHANCES = 16
local FLUSHES_BEFORE_GIVING_UP = 100

local entered

local second_chances = setmetatable({}, { __mode = "k" })

---A loop that mostly runs once is blacklisted, since no trace can start in it, yet a caller's trace can pass through.
local function reconsider(func)
    second_chances[func] = (second_chances[func] or 0) + 1
    if second_chances[func] <= MOST_SECOND_CHANCES then
        jit.on(func)
    else
        port.blacklistings = port.blacklistings + 1
    end
end

local function on_trace(event, _, func, pc, detail)
    if event == "start" then
        entered = pc == 0 and not detail and func
    elseif event == "stop" then
        port.traces = port.traces + 1
    elseif event == "abort" then
        local reason = reasons[detail]
        if entered and PARDONED[reason] then jit.on(entered) end
        if reason == "blacklisted" then reconsider(func) end
    elseif event == "flush" then
        port.flushes = port.flushes + 1
        compiler.on_flush()
    end
end
jit.off(on_trace)
jit.off(reconsider)
jit.attach(on_trace, "trace") ---@diagnostic disable-line: undefined-field

---Makes the next loop that runs a hundred times the next to be compiled.
function compiler.reset_counters()
    -- Machine code must lie near LuaJIT's own. With no room there, interpreting beats compiling without end.
    if port.flushes > FLUSHES_BEFORE_GIVING_UP then jit.off() end
    jit.opt.start("hotloop=56")
end

---Drops all machine code. Done on purpose, that is no sign of trouble, and is not counted as a flush.
function compiler.start_afresh()
    local flushes = port.flushes
    jit.flush()
    port.flushes = flushes
end

return compiler
