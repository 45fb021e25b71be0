local M = {}

function M:tick()
    local function origin()
        return vec3(0, 0, 0)
    end
    local first, turn = origin(), quat.identity()
    first.x, turn.x = 1, 1
    assert(origin().x == 0 and quat.identity().x == 0)
    print("done") -- expect: done
end

return M
