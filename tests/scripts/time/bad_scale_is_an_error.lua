local check = require("check")
local M = {}

function M:init()
    check.fails(function()
        Time.scale("fast")
    end, "number")
    assert(not pcall(Time.scale, -1) and not pcall(Time.scale, 0 / 0) and Time.scale() == 1)
    print("done") -- expect: done
end

return M
