local check = require("check")
local M = {}

function M:tick()
    local far = self:find("node://world/far")
    check.fails(function()
        far:snapshot().position = vec3(1, 1, 1)
    end)
    check.fails(function()
        far:snapshot().position.x = 1
    end)
    check.fails(function()
        return self:parent():snapshot()
    end)
    assert(far:snapshot().position.x == 0)
    print("done") -- expect: done
end

return M
