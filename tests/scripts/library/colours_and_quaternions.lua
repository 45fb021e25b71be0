local check = require("check")
local M = {}

function M:init()
    assert(color3(1, 0.5, 0):vec3() == vec3(1, 0.5, 0) and color4(1, 0, 0, 0.5):vec4() == vec4(1, 0, 0, 0.5))
    assert(color4(1, 0, 0, 0.5).a == 0.5 and quat.new(0, 0, 0, 2):normalize() == quat.identity())
    check.near(quat.lookAt(vec3(0, 1, 0), vec3(1, 0, 0)) * vec3(0, 0, 1), vec3(1, 0, 0))
    check.near(quat.identity():slerp(quat.identity(), 0.5).w, 1)
    print("done") -- expect: done
end

return M
