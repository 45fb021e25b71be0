-- A script's own coroutines. The runtime yields to suspend a call or a task, and that must pass through them unseen.
local SUSPENDED = require("access").SUSPENDED
local fail = require("faults").fail
local reword = require("faults").reword
local state = require("native").state
local values = require("values")

local create, resume, yield, running, status =
    coroutine.create, coroutine.resume, coroutine.yield, coroutine.running, coroutine.status
---Each level takes C stack.
local DEEPEST = 190

---What a task yields when it waits.
local WAITING = {}

local coroutines = { library = {}, WAITING = WAITING }
local library = coroutines.library

---The coroutines that scripts made: "own", "closed", or "busy" while one is running or passing a suspension on.
local known = setmetatable({}, { __mode = "k" })
local depth = 0

---Who resumed each coroutine that is running.
local resumer = setmetatable({}, { __mode = "kv" })

local function finish(thread, caller, is_alive, ...)
    depth = depth - 1
    local signal = is_alive and ...
    if rawequal(signal, SUSPENDED) or rawequal(signal, WAITING) then
        yield(signal)
        depth = depth + 1
        return finish(thread, caller, resume(thread))
    end
    known[thread], resumer[thread], state.running = "own", nil, caller
    return is_alive, ...
end

---The runtime's own coroutine under the running one: that of a task, or of a batch.
---@return thread
function coroutines.outermost()
    local thread = running()
    while resumer[thread] do
        thread = resumer[thread]
    end
    return thread
end

function library.create(body)
    values.expect(body, "function", "coroutine.create")
    local thread = create(body)
    known[thread] = "own"
    return thread
end

function library.resume(thread, ...)
    values.expect(thread, "thread", "coroutine.resume")
    if known[thread] == "closed" then return false, "cannot resume dead coroutine" end
    if known[thread] ~= "own" then return false, "cannot resume non-suspended coroutine" end
    if depth >= DEEPEST then return false, "C stack overflow" end
    known[thread], resumer[thread], depth = "busy", running(), depth + 1
    return finish(thread, state.running, resume(thread, ...))
end

local function unwrap(is_alive, ...)
    if not is_alive then error((...), 0) end
    return ...
end

function library.wrap(body)
    local thread = library.create(body)
    return function(...)
        return unwrap(library.resume(thread, ...))
    end
end

local function pass(...)
    return ...
end

function library.isyieldable()
    return known[running()] ~= nil
end

function library.yield(...)
    if not known[running()] then fail("attempt to yield from outside a coroutine") end
    return pass(yield(...))
end

function library.running()
    return running(), not known[running()]
end

function library.status(thread)
    values.expect(thread, "thread", "coroutine.status")
    if known[thread] == "closed" then return "dead" end
    return known[thread] ~= "own" and status(thread) == "suspended" and "normal" or (status(thread))
end

function library.close(thread)
    local before = library.status(thread)
    if before ~= "suspended" and before ~= "dead" then fail("cannot close a %s coroutine", before) end
    known[thread] = "closed"
    return true
end

---An error skips the place where a call between nodes gives the caller back its name, so that is done here.
local function recover(caller, has_worked, ...)
    if has_worked then return true, ... end
    state.running = caller
    return false, (reword((...)))
end

function coroutines.pcall(...)
    return recover(state.running, pcall(...))
end
function coroutines.xpcall(...)
    return recover(state.running, xpcall(...))
end

return coroutines
