-- frames: 4
local M = {}

function M:init()
    self:start(function()
        self:start(function()
            toast.waitFrames(3)
            print("inner " .. Time.frame())
        end)
        toast.waitFrames(1)
        print("outer " .. Time.frame())
    end)
end
-- expect: outer 1
-- expect: inner 3

return M
