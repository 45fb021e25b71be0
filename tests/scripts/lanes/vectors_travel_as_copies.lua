local M = {}

function M:tick()
    for _, other in ipairs({ self:find("near"), self:find("node://world/far") }) do
        local point = vec3(1, 2, 3)
        other.home = point
        point.x = 9
        local read = other.home
        read.y = 9
        assert(other.home == vec3(1, 2, 3))
    end
    print("done") -- expect: done
end

return M
