local check = require("check")
local M = {}

function M:tick()
    check.fails(function()
        score = 1 -- luacheck: ignore
    end, "score", "module")
    print("done") -- expect: done
end

return M
