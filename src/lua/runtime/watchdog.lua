-- Where a script can be stopped. The source pass puts a check in each loop and function; watchdog.h says when one
-- finds something to do, and warden.h what is done.
local host = require("host") --[[@as Host]]
local fail = require("faults").fail
local native = require("native")
local ADDRESS = require("values").ADDRESS

local band, tobit, rawequal, port = bit.band, bit.tobit, rawequal, native.port
local NEW, SEEN = native.Age.NEW, native.Age.SEEN

local watchdog = {}

local function attend(has_returned, ...)
    local complaint = host.attend(has_returned)
    if complaint then fail(complaint) end
end
jit.off(attend)

---In the trace of a batch this compiles to nothing, as the batch has just stored the age.
local function check_call()
    if port.age[0] > SEEN then attend(false) end
end
watchdog.check_call = check_call

---The compiler would move a plain read out of the loop, so this one's address only seems to vary.
---@param key any that of a generic `for`
function watchdog.check_loop(key)
    local turn = tobit(port.turn + 1)
    port.turn = turn
    if port.age[band(turn, port.zero)] > SEEN then attend(false) end
    -- A loop over `pairs` runs on the raw `next`, which is safe unless the table becomes a `self` in its midst.
    if rawequal(key, ADDRESS) then fail("a table was given to a node while it was being traversed") end
end

---For the script that another node's has returned to.
function watchdog.check_return()
    if port.age[0] < NEW then attend(true) end
end

---For whoever has caught an error. If that was a stop, it is raised again.
function watchdog.check_recovery(...)
    native.calls.drop_pushed(port)
    check_call()
end

---@param reason string
function watchdog.stop(reason, ...)
    host.stop(reason)
    error(reason, 0)
end

return watchdog
