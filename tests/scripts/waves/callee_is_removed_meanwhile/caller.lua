local check = require("check")
local M = {}

function M:tick()
    self._victim = self:find("node://root/victim")
    assert(self._victim:answer() == 42)
end

function M:lateTick()
    check.fails(function()
        self._victim:answer()
    end, "victim")
    check.fails(function()
        self._victim:post("answer")
    end, "victim")
    print("done") -- expect: done
end

return M
