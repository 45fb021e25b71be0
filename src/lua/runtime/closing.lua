-- `<close>` variables. The source pass calls `open` where one is declared and `close` at each way out of its scope. An
-- error takes none of those, so each coroutine has a stack of the values that are open, for whoever catches it.
local fail = require("faults").fail
local metamethod = require("values").metamethod

local running = coroutine.running

local closing = {
    ---How many values this lane has ever opened. Whoever may catch an error notes it beforehand.
    opened = 0,
}

---@class OpenValue
---@field value table
---@field number integer what `opened` became with it
---@field below OpenValue?

---@type table<thread, OpenValue>
local tops = setmetatable({}, { __mode = "k" })

---@param value any
---@param name string of the variable
---@return any value
function closing.open(value, name)
    if not value then return value end
    if metamethod(value, "__close") == nil then fail("variable '%s' got a non-closable value", name) end
    closing.opened = closing.opened + 1
    tops[running()] = { value = value, number = closing.opened, below = tops[running()] }
    return value
end

local function close_top(thread, raised, ...)
    local value = tops[thread].value
    tops[thread] = tops[thread].below
    local close = metamethod(value, "__close") or fail("attempt to call a nil value (metamethod 'close')")
    close(value, raised)
end

---@param value any what `open` gave
---@param ... any is passed through, as the results of a `return` are
---@return any ...
function closing.close(value, ...)
    if value then close_top(running(), nil) end
    return ...
end

---Closes what a coroutine has opened since some count. An error in doing so takes the place of the one before.
---@param protect function `pcall`, as scripts have it
---@param thread thread
---@param since integer
---@param has_worked boolean
---@param raised any
---@return boolean has_worked, any raised
function closing.unwind(protect, thread, since, has_worked, raised)
    while tops[thread] and tops[thread].number > since do
        local is_closed, problem = protect(close_top, thread, raised)
        if not is_closed then
            has_worked, raised = false, problem
        end
    end
    return has_worked, raised
end

---@param thread thread
function closing.abandon(thread)
    tops[thread] = nil
end

---The coroutines that an error has ended with values open.
---@return thread[]
function closing.list_failed()
    local failed = {}
    for thread in pairs(tops) do
        if coroutine.status(thread) == "dead" then failed[#failed + 1] = thread end
    end
    return failed
end

return closing
