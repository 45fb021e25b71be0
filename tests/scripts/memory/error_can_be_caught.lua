local check = require("check")
local M = {}

function M:tick()
    check.fails(function()
        local list = {}
        while #list < math.huge do
            list[#list + 1] = { #list }
        end
    end, "lane_memory_mib")
    assert(#("x"):rep(2 ^ 21) == 2 ^ 21)
end

return M
