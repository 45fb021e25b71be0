local M = {}
M.speed, M._own = 1, 2

function M:init()
    self.speed = nil
    assert(self.speed == nil)
    self.speed, self[1] = 3, "one"
    local seen = {}
    for key, value in pairs(self) do
        seen[key] = value
    end
    print(seen.speed, seen._own, seen[1], rawequal(self, M)) -- expect: 3	2	one	true
end

return M
