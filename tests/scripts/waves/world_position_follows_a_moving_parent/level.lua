-- frames: 10
local M = {}

function M:tick()
    self.position.x = self.position.x + 1
end

function M:destroy()
    print(self.position.x) -- expect: 10
end

return M
