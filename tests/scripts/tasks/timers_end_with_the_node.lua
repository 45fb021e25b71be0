-- frames: 20
local M = {}

function M:init()
    self:after(0.1, error)
    self:every(0.1, error)
    self:start(function()
        toast.waitFrames(3)
        error("resumed")
    end)
end

function M:tick()
    self:remove()
    print("done") -- expect: done
end

return M
