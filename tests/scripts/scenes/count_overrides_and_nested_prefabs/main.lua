local M = {}

function M:init()
    for index = 1, 2 do
        local fort = self:find("fort_" .. index)
        local gun = fort:find("tower/gun")
        assert(fort.position == vec3(1, 2, 3) and gun.ammo == 3 and gun.range == 2 and gun.owner == gun:parent())
    end
    print("done") -- expect: done
end

return M
