-- frames: 2
local M = {}

function M:tick()
    self:remove()
end

function M:destroy()
    print(self:parent():remove()) -- expect: true
end

return M
