-- `Time`. What is set takes effect in the next frame.
local host = require("host") --[[@as Host]]
local fail = require("faults").fail
local wire = require("wire")
local world = require("native").world

local Time = {}

function Time.delta()
    return world.time.delta
end
function Time.rawDelta()
    return world.time.raw_delta
end
function Time.frame()
    return world.time.frame
end
function Time.uptime()
    return world.time.uptime
end
function Time.fps()
    return world.time.fps
end
function Time.paused()
    return world.time.paused
end
-- A world is drawn as often as it ticks.
Time.renderDelta, Time.tps = Time.rawDelta, Time.fps

function Time.pause()
    wire.ask(host.services.pause, 0, 1)
end
function Time.resume()
    wire.ask(host.services.pause, 0, 0)
end

---@param scale number?
---@return number
function Time.scale(scale)
    if scale ~= nil then
        if type(scale) ~= "number" or not (scale >= 0 and scale < math.huge) then
            fail("Time.scale takes a finite number from 0, not %s", tostring(scale))
        end
        wire.ask(host.services.scale_time, 0, 0, scale)
    end
    return world.time.scale
end

return Time
