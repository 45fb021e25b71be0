-- frames: 3001
local M = {}
M.count = 0

function M:init()
    self:every(0.025, function()
        self.count = self.count + 1
        assert(Time.frame() == math.ceil(self.count * 1.5), Time.frame())
    end)
end

function M:destroy()
    print(self.count) -- expect: 2000
end

return M
