-- type: Probe
local M = {}

function M:tick()
    local function set(value)
        self.small = value
    end

    local function move(value)
        self.position = value
    end
    for index = 1, 1000 do
        set(index % 256)
        move(vec3(index, 0, 0))
    end
    assert(not pcall(set, 256) and not pcall(set, "1") and not pcall(set, 0.5) and not pcall(move, vec2(0, 0)))
    assert(self.small == 232 and self.position.x == 1000)
    print("done") -- expect: done
end

return M
