-- frames: 40
local M = {}
M.count = 0

function M:init()
    self._timer = self:every(0.1, function()
        self.count = self.count + 1
        if self.count == 3 then self._timer:cancel() end
    end)
end

function M:destroy()
    print(self.count) -- expect: 3
end

return M
