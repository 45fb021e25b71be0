-- type: Probe
local M = {}

function M:init()
    local values = {
        health = 2.5,
        precise = 1 / 3,
        flag = true,
        count = -7,
        small = 255,
        big = 2 ^ 53,
        label = "a\0b",
        uv = vec2(1, 2),
        plane = vec4(1, 2, 3, 4),
        tint = color3(1, 0, 0),
        glow = color4(0, 1, 0, 0.5),
    }
    for name, value in pairs(values) do
        self[name] = value
        assert(self[name] == value and self["m_" .. name] == value, name)
    end
    print("done") -- expect: done
end

return M
