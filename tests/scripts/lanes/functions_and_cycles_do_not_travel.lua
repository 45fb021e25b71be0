local check = require("check")
local M = {}

function M:tick()
    for _, other in ipairs({ self:find("near"), self:find("node://world/far") }) do
        local loop = {}
        loop.again = loop
        check.fails(function()
            other:keep(print)
        end, "function")
        check.fails(function()
            other:keep({ print })
        end, "function")
        check.fails(function()
            other.kept = print
        end, "function")
        check.fails(function()
            other:leak()
        end, "function")
        check.fails(function()
            other:keep(loop)
        end, "cycl")
    end
    print("done") -- expect: done
end

return M
