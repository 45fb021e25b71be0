-- type: Probe
local M = {}

function M:tick()
    self.buddy = self:create("Probe")
    self:hurtBuddy()
    assert(self.buddy.health == 99)
    print("done") -- expect: done
end

return M
