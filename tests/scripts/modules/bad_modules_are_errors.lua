local check = require("check")
local M = {}

function M:tick()
    check.fails(function()
        require("lib.absent")
    end, "absent")
    for _ = 1, 2 do
        check.fails(function()
            require("lib.failing")
        end, "cannot start")
    end
    print("done") -- expect: done
end

return M
