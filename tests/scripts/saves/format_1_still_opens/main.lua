-- save/old.json is as the first release wrote it. Never write it anew.
local M = {}

function M:init()
    local old = toast.restore("old")
    assert(old.raw == "\255\0" and old.far == math.huge and old.flags[1] == true and old.flags[2] == false)
    assert(old.place == vec3(1, 2, 3) and old.turn == quat.identity() and old.tint == color4(1, 0.5, 0, 1))
    print(old.gold, old.name, old[7], old.script:path()) -- expect: 12.5	Zoë	seven	res://main.lua
end

return M
