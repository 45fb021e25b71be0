local check = require("check")
local M = {}

function M:tick()
    check.fails(function()
        self:after("soon", print)
    end)
    check.fails(function()
        self:after(0 / 0, print)
    end)
    check.fails(function()
        self:after(1)
    end)
    check.fails(function()
        self:every(0, print)
    end)
    check.fails(function()
        self:start(5)
    end)
    check.fails(function()
        self:parent():after(1, print)
    end)
    print("done") -- expect: done
end

return M
