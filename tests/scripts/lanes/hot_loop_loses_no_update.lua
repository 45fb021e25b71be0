-- frames: 3
local M = {}

function M:tick()
    local far = self:find("node://world/far")
    for _ = 1, 2000 do
        far.hp = far.hp + 1
        far.combat.damage = far:mirror(far.combat.damage) + 1
    end
    if Time.frame() == 2 then
        assert(far.hp == 6010 and far.combat.damage == 6004)
        print("done") -- expect: done
    end
end

return M
