-- type: Probe
local check = require("check")
local M = {}

function M:tick()
    -- Often enough for the loop to be compiled.
    for _ = 1, 300 do
        check.fails(function()
            self:explode()
        end, "boom")
    end
    print("done") -- expect: done
end

return M
