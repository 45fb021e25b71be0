local check = require("check")
local M = {}

function M:tick()
    for _, other in ipairs({ self:find("near"), self:find("node://world/far") }) do
        check.fails(function()
            other:fail()
        end, "refused", "peer.lua")
        check.fails(function()
            other:explode()
        end, "boom")
        check.fails(function()
            other.health = "x"
        end, "health")
        check.fails(function()
            other.absent = 1
        end, "absent")
    end
    print("done") -- expect: done
end

return M
