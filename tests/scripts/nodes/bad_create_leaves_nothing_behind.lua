local check = require("check")
local M = {}

function M:tick()
    check.fails(function()
        self:create("Node3d")
    end, "Node3D")
    check.fails(function()
        self:create("absent.toml")
    end, "absent.toml")
    check.fails(function()
        self:create("Node3D", { postion = vec3(0, 0, 0) })
    end, "postion")
    check.fails(function()
        self:create("Node3D", { position = 1 })
    end, "position", "vec3")
    assert(#self:children() == 0)
    print("done") -- expect: done
end

return M
