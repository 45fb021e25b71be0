-- A script's own coroutines. The runtime yields to suspend a call or a task, and that must pass through them unseen.
local SUSPENDED = require("access").SUSPENDED
local check_recovery = require("watchdog").check_recovery
local closing = require("closing")
local fail = require("faults").fail
local reword = require("faults").reword
local state = require("native").state
local values = require("values")
local where = require("basics").where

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

---The error that each coroutine died of, in a table, until it is closed.
local causes = setmetatable({}, { __mode = "k" })

local function finish(thread, caller, is_alive, ...)
    depth = depth - 1
    local signal = is_alive and ...
    if rawequal(signal, SUSPENDED) or rawequal(signal, WAITING) then
        yield(signal)
        depth = depth + 1
        return finish(thread, caller, resume(thread))
    end
    known[thread], resumer[thread], state.running = "own", nil, caller
    if is_alive then return true, ... end
    check_recovery()
    local raised = reword((...))
    if raised ~= "cannot resume dead coroutine" then causes[thread] = { raised } end
    return false, raised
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

local function unwrap(thread, is_alive, ...)
    if is_alive then return ... end
    local raised = ...
    if causes[thread] then raised = select(2, library.close(thread)) end
    error(type(raised) == "string" and where(1) .. raised or raised, 0)
end

function library.wrap(body)
    local thread = library.create(body)
    return function(...)
        return unwrap(thread, library.resume(thread, ...))
    end
end

local function pass(...)
    return ...
end

function library.isyieldable(thread)
    if thread ~= nil then values.expect(thread, "thread", "coroutine.isyieldable") end
    return known[thread or running()] ~= nil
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
    local cause = causes[thread]
    known[thread], causes[thread] = "closed", nil
    local has_worked, raised = closing.unwind(coroutines.pcall, thread, 0, not cause, cause and cause[1])
    if has_worked then return true end
    return false, raised
end

---An error skips the place where a call between nodes gives the caller back its name, so that is done here.
local function recover(caller, opened, handler, has_worked, ...)
    if has_worked then return true, ... end
    state.running = caller
    check_recovery()
    if closing.opened == opened then return false, (reword((...))) end
    local protect = handler and function(action, ...)
        return coroutines.xpcall(action, handler, ...)
    end
    return closing.unwind(protect or coroutines.pcall, running(), opened, false, (reword((...))))
end

function coroutines.pcall(...)
    return recover(state.running, closing.opened, nil, pcall(...))
end
function coroutines.xpcall(...)
    return recover(state.running, closing.opened, (select(2, ...)), xpcall(...))
end

---Closes the `<close>` variables of a call or a task that an error has ended. Returns the error, which that may change.
---@param raised any
---@return any
function coroutines.close_failed(raised)
    for _, thread in ipairs(closing.list_failed()) do
        -- Nothing could resume this, and under `gsub` an access that would be suspended is an error instead.
        if not known[thread] then
            string.gsub("", "", function()
                raised = select(2, closing.unwind(coroutines.pcall, thread, 0, false, raised))
            end)
        end
    end
    return raised
end

---A call that was stopped closes nothing.
function coroutines.abandon_failed()
    for _, thread in ipairs(closing.list_failed()) do
        if not known[thread] then closing.abandon(thread) end
    end
end

return coroutines
