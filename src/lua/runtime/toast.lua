-- The `toast` library: what scripts ask of the world as a whole.
local host = require("host") --[[@as Host]]
local access = require("access")
local assets = require("assets")
local fail = require("faults").fail
local logging = require("logging")
local tags = require("tags")
local tasks = require("tasks")
local values = require("values")
local wire = require("wire")

local SERVICES, expect = host.services, values.expect

local toast = {
    load = assets.load,
    trace = logging.trace,
    info = logging.print,
    warn = logging.warn,
    error = logging.error,
    tagged = tags.tagged,
    nearest = tags.nearest,
    within = tags.within,
    wait = tasks.wait,
    waitFrames = tasks.waitFrames,
    waitFor = tasks.waitFor,
}

---@return "game"|"editor"|"play"
function toast.worldKind()
    return host.world_kind
end

---@param code integer?
function toast.quit(code)
    code = code or 0
    if type(code) ~= "number" or code % 1 ~= 0 or code < 0 or code > 255 then
        fail("toast.quit takes an exit status from 0 to 255, not %s", tostring(code))
    end
    wire.ask(SERVICES.quit, 0, code)
end

---@param event string
---@param payload table?
function toast.send(event, payload, ...)
    expect(event, "string", "toast.send")
    expect(payload or {}, "table", "the payload of toast.send")
    wire.ask(SERVICES.send, 0, 0, event, payload or {})
end

---@param scene any a path or an asset
---@param settings table? as for `create`
function toast.changeScene(scene, settings, ...)
    if values.kind_of(scene) ~= "asset" then expect(scene, "string", "toast.changeScene") end
    expect(settings or {}, "table", "the values of toast.changeScene")
    access.be_alone()
    wire.ask_scripted(SERVICES.change_scene, 0, 0, scene, settings or {})
end

local function slot_name(slot, subject)
    if type(slot) ~= "number" then expect(slot, "string", subject) end
    return (tostring(slot))
end

---@param slot string|integer
---@param contents table
function toast.store(slot, contents, ...)
    expect(contents, "table", "toast.store")
    access.be_alone()
    wire.ask(SERVICES.store, 0, 0, slot_name(slot, "toast.store"), contents)
end

---@param slot string|integer
---@return table?
function toast.restore(slot, ...)
    access.be_alone()
    return (wire.ask(SERVICES.restore, 0, 0, slot_name(slot, "toast.restore")))
end

return toast
