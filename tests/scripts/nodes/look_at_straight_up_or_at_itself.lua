local check = require("check")
local M = {}

function M:tick()
    self:lookAt(self.position)
    check.near(self:forward(), vec3(0, 1, 0))
    self:lookAt(vec3(0, 0, 5))
    check.near(self:forward(), vec3(0, 0, 1))
    print("done") -- expect: done
end

return M
