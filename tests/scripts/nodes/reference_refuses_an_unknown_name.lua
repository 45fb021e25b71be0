local check = require("check")
local M = {}

function M:init()
    assert(self:parent().absent == nil)
    check.fails(function()
        self:parent().absent = 1
    end, "absent")
    check.fails(function()
        self:call("absent")
    end, "absent")
    print("done") -- expect: done
end

return M
