local check = require("check")
local M = {}

function M:tick()
    check.fails(function()
        toast.wait(1)
    end, "start")
    check.fails(function()
        toast.waitFrames(1)
    end, "start")
    check.fails(function()
        toast.waitFor(self, "rang")
    end, "start")
    print("done") -- expect: done
end

return M
