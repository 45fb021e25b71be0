-- frames: 2
local check = require("check")
local M = {}

function M:tick()
    local callee = self:find("node://root/callee")
    if Time.frame() == 0 then
        pcall(callee.call, callee, "spin")
        print("not reached")
    end
    callee:post("spin")
    check.fails(function()
        callee:call("spin")
    end, "switched off")
    print(callee.kept) -- expect: 5
end

return M
