-- type: Probe
local check = require("check")
local M = {}

function M:tick()
    self.doubled = 10
    assert(self.count == 5 and self.doubled == 10 and self.alive)
    check.fails(function()
        self.alive = false
    end, "alive")
    print("done") -- expect: done
end

return M
