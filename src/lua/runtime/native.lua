-- The memory and the functions that C++ shares with this lane.
local ffi = require("ffi")
local host = require("host") --[[@as Host]]

for _, header in ipairs({ "hot_state.h", "abi.h" }) do
    local text = host.read(header):gsub("\n[#n}][^;\n]*\n", "\n") -- Directives, and the namespace's two ends.
    -- LuaJIT would turn each unsigned one into a double, and then back to use it as an index.
    ffi.cdef((text:gsub("uint32_t", "int32_t")))
end

---@type any
local C = ffi.C

return {
    port = ffi.cast("struct Port *", host.port) --[[@as any]],
    calls = ffi.cast("const struct Natives *", host.natives) --[[@as any]],
    state = ffi.cast("struct LaneState *", host.state) --[[@as any]],
    world = ffi.cast("struct WorldState *", host.world) --[[@as any]],
    OWNER_FROZEN = C.OwnerFrozen,
    Find = { ALL = C.FindAll, WITHIN = C.FindWithin, NEAREST = C.FindNearest },
    Search = { TEXT = C.SearchText, FIND = C.SearchFind, MATCH = C.SearchMatch, EACH = C.SearchEach },
    Age = { NEW = C.AgeNew, SEEN = C.AgeSeen },
    Failed = { IN_ENGINE = C.FailedInEngine, IN_SCRIPT = C.FailedInScript, AS_RUNAWAY = C.FailedAsRunaway },

    -- These follow the C++ enumerations of the same names.
    Intent = { READ_FIELD = 0, READ_VARIABLE = 1, CHANGE = 2, CALL = 3 },
    Reach = { TREE = 0, NODE = 1, ANCESTORS = 2, STRUCTURE = 3, WORLD = 4 },
    Verdict = { GRANTED = 0, SUSPEND = 1, AWAIT = 2 },
    CallKind = { ATTACH = 0, PHASE = 1, MESSAGE = 2, ALARM = 3, RELOAD = 4 },
    Severity = { TRACE = 0, INFO = 1, WARNING = 2, ERROR = 3 },
}
