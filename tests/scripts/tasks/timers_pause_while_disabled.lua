-- frames: 100
local M = {}

function M:init()
    self:after(0.5, function()
        print("timer " .. Time.frame())
    end)
    self:start(function()
        toast.waitFrames(40)
        print("task " .. Time.frame())
    end)
    self:parent():create("waker.toml")
end

function M:lateTick()
    if Time.frame() == 10 then self:enabled(false) end
end
-- expect: timer 50
-- expect: task 60

return M
