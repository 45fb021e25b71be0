-- frames: 3
local M = {}

function M:tick()
    print(self:remove(), self:exists()) -- expect: true	true
end

function M:lateTick()
    print("late")
end

function M:destroy()
    print(self:name(), self:remove()) -- expect: subject	false
end

return M
