local check = require("check")
local M = {}

function M:tick()
    check.fails(function()
        return ("x"):rep(2 ^ 30)
    end, "lane_memory_mib")
    check.fails(function()
        return ("x"):rep(2 ^ 40)
    end, "too large")
    check.fails(function()
        return ("x"):rep(2 ^ 16):gsub(".", ("y"):rep(2 ^ 16))
    end, "lane_memory_mib")
    assert((""):rep(2 ^ 40) == "")
end

return M
