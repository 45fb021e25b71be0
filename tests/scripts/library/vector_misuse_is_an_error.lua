local check = require("check")
local M = {}

function M:init()
    local point = vec3(1, 2, 3)
    check.fails(function()
        return point + vec2(1, 2)
    end, "vec2", "vec3")
    check.fails(function()
        return point + nil
    end, "nil")
    check.fails(function()
        return point:dot(1)
    end, "vec3")
    check.fails(function()
        return point:dot(vec4(1, 2, 3, 4))
    end, "vec4")
    check.fails(function()
        return vec3("a", 2, 3)
    end, "number")
    check.fails(function()
        point.x = "a"
    end, "number")
    check.fails(function()
        point.q = 1
    end, "q")
    print("done") -- expect: done
end

return M
