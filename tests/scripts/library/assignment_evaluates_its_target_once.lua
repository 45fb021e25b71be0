local M = {}

function M:tick()
    local calls = 0

    local function pick()
        calls = calls + 1
        return self
    end
    pick().position.x = 2
    self.position.x, self.position.y = self.position.y, self.position.x
    assert(calls == 1 and self.position == vec3(0, 2, 0))
    print("done") -- expect: done
end

return M
