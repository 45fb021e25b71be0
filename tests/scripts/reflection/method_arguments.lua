-- type: Probe
local check = require("check")
local M = {}

function M:tick()
    assert(self:greet() == "hi you" and self:greet("me") == "hi me" and self:tally(1, nil, 3) == 3)
    assert(self:echo({ 1, a = { b = vec2(1, 2) } }).a.b == vec2(1, 2))
    check.fails(function()
        self:hurt("x")
    end, "hurt", "number", "string")
    check.fails(function()
        self:hurt()
    end, "hurt")
    check.fails(function()
        self.hurt(1)
    end, "colon")
    print("done") -- expect: done
end

return M
