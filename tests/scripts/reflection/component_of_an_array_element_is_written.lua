-- type: Probe
local M = {}

function M:init()
    self.points = { vec3(1, 2, 3) }
    self.points[1].x = 9
    assert(self.points[1] == vec3(9, 2, 3))
    print("done") -- expect: done
end

return M
