-- Getting leave to touch a node; arbiter.h has the rules. The usual cases are settled by the node's gate, in a
-- comparison or two. The rest go to C++, which may have this call suspended.
local host = require("host") --[[@as Host]]
local fail = require("faults").fail
local native = require("native")
local references = require("references")
local values = require("values")
local wire = require("wire")

local type, rawget, tobit, yield = type, rawget, bit.tobit, coroutine.yield
local port, state, world = native.port, native.state, native.world
local native_request, check_touch, slot_at = native.calls.request, native.calls.check_touch, references.slot_at
local LANE, CHECKED, FROZEN = host.lane, host.checked, native.OWNER_FROZEN
local KIND, ADDRESS, SLOT = values.KIND, values.ADDRESS, references.SLOT
local READ_FIELD, CHANGE, NODE = native.Intent.READ_FIELD, native.Intent.CHANGE, native.Reach.NODE
local SUSPEND, AWAIT = native.Verdict.SUSPEND, native.Verdict.AWAIT

local access = {
    ---What a call yields to have itself suspended.
    SUSPENDED = {},
}

---@param reference any whose node is gone
---@return string
function access.last_name(reference)
    local name = references.last_paths[reference] or wire.ask(host.services.last_name, 0, 0, reference)
    return name ~= "" and name or "a node that was removed long ago"
end

---The slot of a reference or of `self`. Fails for anything else, and if the node is gone.
---@param target any
---@return integer
local function slot_of(target)
    if type(target) == "table" then
        local address = rawget(target, ADDRESS)
        if type(address) == "number" then return (slot_at(address)) end
        target = address or target
    end
    if type(target) ~= "cdata" or target[KIND] ~= "node" then
        fail("expected a node, got %s; a node's functions are called with a colon", values.kind_of(target))
    end
    if target[SLOT] == 0 then fail("%s no longer exists", access.last_name(target)) end
    return target[SLOT]
end
access.slot_of = slot_of

---Returns once the access may be made.
---@param slot integer
---@param intent integer
---@param reach integer
local function request(slot, intent, reach, ...)
    local verdict = native_request(port, slot, intent, reach)
    if verdict == SUSPEND then
        yield(access.SUSPENDED)
        verdict = native_request(port, slot, intent, reach)
    end
    if verdict == AWAIT then wire.ask_scripted(host.services.await, slot, intent, reach) end
end
access.request = request

---Returns once nothing else is running.
function access.be_alone(...)
    request(0, READ_FIELD, native.Reach.STRUCTURE)
end

-- The quick ways are functions of their own, which never suspend, so that even interpreted scripts run them compiled.

local function take_at_gate(slot)
    local gate = world.gates[slot]
    if gate.owner ~= state.changeable then return false end
    gate.stamp = tobit(state.stamp_base + state.cursor)
    return true
end

local function address_at_gate(reference)
    local owner = world.gates[reference[SLOT]].owner
    if state.careful ~= 0 then return nil end
    if owner >= FROZEN then
        state.frozen_reads[owner - FROZEN] = 1
    elseif owner ~= LANE then
        return nil
    end
    return reference[ADDRESS]
end

---Gets leave to change or call a node. Returns true if the gate gave it, and so the node is on this lane.
---@param slot integer
---@param intent integer
---@return boolean
local function take(slot, intent, ...)
    local is_open = take_at_gate(slot)
    if not is_open then request(slot, intent, NODE) end
    if CHECKED then check_touch(port, slot, true) end
    return is_open
end
access.take = take

---Gets leave to read a node's fields, and returns its address.
---@param reference any
---@return number
function access.readable(reference, ...)
    local address = address_at_gate(reference)
    if not address then request(slot_of(reference), READ_FIELD, NODE) end
    if CHECKED then check_touch(port, reference[SLOT], false) end
    return address or reference[ADDRESS]
end

---Gets leave to write a node's fields, and returns its address.
---@param reference any
---@return number
function access.writable(reference, ...)
    take(slot_of(reference), CHANGE)
    return reference[ADDRESS]
end

---The address of a script's own node, which is always the script's to touch.
---@param self table
---@return number
function access.own(self)
    if CHECKED then check_touch(port, slot_at(self[ADDRESS]), true) end
    return self[ADDRESS]
end

return access
