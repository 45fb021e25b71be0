local check = require("check")
local M = {}

function M:init()
    check.near(vec3(1, 0, 0):angle(vec3(0, 2, 0)), 90)
    check.near(vec2(1, 1):angle(vec2(2, 2)), 0)
    check.near(vec3(0, 0, 0):moveToward(vec3(4, 0, 0), 1), vec3(1, 0, 0))
    assert(vec3(0, 0, 0):moveToward(vec3(4, 0, 0), 9) == vec3(4, 0, 0))
    assert(vec3(1, 1, 1):moveToward(vec3(1, 1, 1), 0) == vec3(1, 1, 1))
    print("done") -- expect: done
end

return M
