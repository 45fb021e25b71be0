-- frames: 130
local M = {}

function M:init()
    self:start(function()
        toast.wait(1)
        assert(Time.frame() == 60, Time.frame())
        toast.waitFrames(5)
        assert(Time.frame() == 65, Time.frame())
        toast.wait(0.5)
        assert(Time.frame() == 95, Time.frame())
        print("done") -- expect: done
    end)
end

return M
