-- frames: 4
local check = require("check")
local M = {}

function M:init()
    self:start(function()
        check.fails(function()
            toast.waitFrames(2)
            error("late")
        end, "late")
        assert(Time.frame() == 2)
        print("done") -- expect: done
    end)
end

return M
