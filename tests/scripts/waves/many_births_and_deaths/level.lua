-- frames: 40
local M = {}

function M:_end()
    assert(self.count == 60 and #self:children() == 60)
end

function M:destroy()
    print(self.count) -- expect: 0
end

return M
