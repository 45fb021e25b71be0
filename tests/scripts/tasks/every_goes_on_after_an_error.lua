-- frames: 20
local M = {}
M.count = 0

function M:init()
    self:every(0.1, function()
        self.count = self.count + 1
        if self.count == 1 then
            error("once") -- expect error: once
        end
    end)
end

function M:destroy()
    print(self.count) -- expect: 3
end

return M
