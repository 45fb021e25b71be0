local check = require("check")
local M = {}

function M:tick()
    local below = self:create("Node"):create("Node")
    check.fails(function()
        self:setParent(below)
    end, "subject")
    check.fails(function()
        self:setParent(self)
    end, "subject")
    print("done") -- expect: done
end

return M
