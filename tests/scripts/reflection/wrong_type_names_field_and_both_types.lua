-- type: Probe
local check = require("check")
local M = {}

function M:init()
    check.fails(function()
        self.health = "5"
    end, "health", "number", "string")
    check.fails(function()
        self.health = true
    end, "health", "number", "bool")
    check.fails(function()
        self.health = nil
    end, "health", "number", "nil")
    check.fails(function()
        self.flag = 1
    end, "flag", "bool")
    check.fails(function()
        self.label = 1
    end, "label", "string")
    check.fails(function()
        self.position = vec2(1, 2)
    end, "position", "vec3", "vec2")
    check.fails(function()
        self.position = { 1, 2, 3 }
    end, "position", "vec3", "table")
    check.fails(function()
        self.rotation = vec4(0, 0, 0, 1)
    end, "rotation", "quat", "vec4")
    check.fails(function()
        self.tint = vec3(0, 0, 0)
    end, "tint", "color3", "vec3")
    assert(self.health == 100)
    print("done") -- expect: done
end

return M
