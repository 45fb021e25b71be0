-- frames: 61
local M = {}
M.count = 0

function M:init()
    self:every(0.005, function()
        self.count = self.count + 1
    end)
end

function M:destroy()
    print(self.count) -- expect: 200
end

return M
