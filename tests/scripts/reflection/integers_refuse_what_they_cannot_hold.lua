-- type: Probe
local check = require("check")
local M = {}

function M:init()
    check.fails(function()
        self.count = 1.5
    end, "count")
    check.fails(function()
        self.count = 0 / 0
    end, "count")
    check.fails(function()
        self.count = 2 ^ 31
    end, "count")
    check.fails(function()
        self.small = 256
    end, "small")
    check.fails(function()
        self.small = -1
    end, "small")
    check.fails(function()
        self.big = 2 ^ 70
    end, "big")
    assert(self.count == 0 and self.small == 0 and self.big == 0)
    print("done") -- expect: done
end

return M
