-- `load`. It takes text only, which goes through the source pass like a file.
local host = require("host") --[[@as Host]]
local check_loop = require("watchdog").check_loop
local fail = require("faults").fail
local values = require("values")
local wire = require("wire")

---The source pass cannot be interrupted.
local LONGEST_CHUNK = 2 ^ 20

local loading = {}

---Turns lowered code into the function that runs it. Set by sandbox.lua.
---@type fun(code: string, name: string, globals: table?): function
loading.open = nil

local function read_all(reader, ...)
    local pieces, size = {}, 0
    while size <= LONGEST_CHUNK do
        check_loop()
        local piece = reader()
        if piece == nil or piece == "" then break end
        if type(piece) ~= "string" then error("reader function must return a string", 0) end
        pieces[#pieces + 1], size = piece, size + #piece
    end
    return (table.concat(pieces))
end

local function compile(chunk, name, mode, globals, ...)
    local text = type(chunk) == "function" and read_all(chunk) or chunk
    if text:byte(1) == 27 then error("attempt to load a binary chunk; only text can be loaded", 0) end
    if not mode:find("t", 1, true) then error(("attempt to load a text chunk (mode is '%s')"):format(mode), 0) end
    if #text > LONGEST_CHUNK then error("load takes at most 1 MiB of text", 0) end
    local code, problem = wire.ask(host.services.lower, 0, globals and 1 or 0, text, name)
    return (loading.open(code or error(problem, 0), "@" .. name, globals))
end

---@param chunk string|function
---@param name string?
---@param mode string?
---@param globals table?
---@return function?, any
function loading.load(chunk, name, mode, globals, ...)
    if type(chunk) ~= "function" then values.expect(chunk, "string", "load") end
    values.expect(name or "", "string", "the name of load")
    values.expect(mode or "", "string", "the mode of load")
    if globals ~= nil and type(globals) ~= "table" then
        fail("the environment of load takes table, not %s", values.kind_of(globals))
    end
    name = name and name:match("^[@=]?([^%c]*)"):sub(1, 48) or "(load)"
    local is_compiled, chunk_function = require("coroutines").pcall(compile, chunk, name, mode or "t", globals)
    if not is_compiled then return nil, chunk_function end
    return function(...)
        check_loop()
        return chunk_function(...)
    end
end

return loading
