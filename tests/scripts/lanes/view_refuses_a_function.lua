local check = require("check")
local M = {}

function M:tick()
    for _, other in ipairs({ self:find("near"), self:find("node://world/far") }) do
        check.fails(function()
            other.combat.damage = print
        end, "function")
        check.fails(function()
            table.insert(other.list, print)
        end, "function")
    end
    print("done") -- expect: done
end

return M
