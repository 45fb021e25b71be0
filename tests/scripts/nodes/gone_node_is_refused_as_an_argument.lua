-- type: Probe
local check = require("check")
local M = {}

function M:tick()
    self.buddy = self:create("Node3D", { name = "ghost" })
    self._ghost = self.buddy
    self.buddy:remove()
end

function M:lateTick()
    assert(not (self.buddy and self.buddy:exists()))
    check.fails(function()
        self:addDependsOn(self._ghost)
    end, "ghost")
    print("done") -- expect: done
end

return M
