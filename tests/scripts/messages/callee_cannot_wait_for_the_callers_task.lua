-- frames: 3
local check = require("check")
local M = {}

function M:init()
    self:start(function()
        check.fails(function()
            self:find("node://root/peer"):nap()
        end, "start")
        toast.waitFrames(1)
        print("done") -- expect: done
    end)
end

return M
