-- Everything that a script can name. Scripts share it, so all of it is read-only.
local host = require("host") --[[@as Host]]
local basics = require("basics")
local coroutines = require("coroutines")
local loading = require("loading")
local logging = require("logging")
local metatables = require("metatables")
local modules = require("modules")
local on_demand = require("on_demand")
local operators = require("operators")
local strings = require("strings")
local tables = require("tables")
local time = require("time")
local types = require("types")
local values = require("values")
local vectors = require("vectors")
local wire = require("wire")

local sandbox = {}

local quat = require("quaternions").library

function quat.lookAt(direction, up)
    values.expect(direction, "vec3", "quat.lookAt")
    return (wire.ask(host.services.look_rotation, 0, 0, direction, up or vectors.vec3.make(0, 0, 1)))
end

local function new_sort()
    return (host.load("sort")(tables.size_of))
end
tables.library.sort = new_sort()

local libraries = {
    coroutine = coroutines.library,
    debug = { traceback = require("faults").traceback },
    math = require("numbers"),
    os = on_demand("dates", "clock date difftime time", {}),
    quat = quat,
    string = strings,
    table = tables.library,
    Time = time,
    toast = require("toast"),
    tracy = require("zones"),
    utf8 = on_demand("unicode", "char codepoint codes len offset", { charpattern = "[\0-\x7F\xC2-\xFD][\x80-\xBF]*" }),
}

for name, functions in pairs(require("engine_modules")) do
    libraries[name] = libraries[name] or functions
end

---@type table<string, any>
local globals = {
    _VERSION = "Lua 5.4",
    assert = basics.assert,
    collectgarbage = basics.collectgarbage,
    error = basics.error,
    getmetatable = metatables.getmetatable,
    ipairs = tables.ipairs,
    load = loading.load,
    next = tables.next,
    pairs = tables.pairs,
    pcall = coroutines.pcall,
    print = logging.print,
    rawequal = rawequal,
    rawget = tables.rawget,
    rawlen = tables.rawlen,
    rawset = tables.rawset,
    require = modules.require,
    select = select,
    setmetatable = metatables.setmetatable,
    tonumber = basics.tonumber,
    tostring = basics.tostring,
    warn = logging.warn,
    xpcall = coroutines.xpcall,
}

local raw_type = type
function globals.type(value)
    return raw_type(value) == "cdata" and "userdata" or (raw_type(value))
end

for name, marker in pairs(types.markers) do
    globals[name] = marker
end
for name, vector in pairs(vectors) do
    globals[name] = vector.new
end
for name, library in pairs(libraries) do
    globals[name] = tables.read_only(library, ("the library %q"):format(name))
end
globals._G = tables.read_only(globals, "_G")
debug.getmetatable(globals._G).__newindex = debug.getmetatable(operators.globals).__newindex

local String = debug.getmetatable("")
String.__index, String.__metatable = strings, tables.read_only({ __index = globals.string }, "the string metatable")

---Loads the functions that the source pass has lifted out of the calling file, under that file's name.
local function compile(source)
    return (setfenv(assert(loadstring(source, debug.getinfo(2, "S").source)), globals))
end

---What a lowered file calls to bind the names that the source pass has hoisted or introduced.
local function import(name)
    if name == "compile" then return compile end
    if name == "table.sort" then return (new_sort()) end
    local library, member = name:match("^(.*)%.(.*)$")
    if library then return libraries[library][member] end
    return operators[name] or globals[name]
end

---@param code string lowered, as bytecode or as text
---@param name string? for text
---@param own_globals table?
---@return function file runs the file
function sandbox.open(code, name, own_globals)
    local chunk, problem = loadstring(code, name)
    return (setfenv(chunk or error(problem, 0), own_globals or globals)(import))
end
modules.open, loading.open = sandbox.open, sandbox.open

jit.off(import)

return sandbox
