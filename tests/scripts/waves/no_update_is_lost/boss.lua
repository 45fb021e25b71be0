-- frames: 3
local M = {}
M.hp, M.hits = 5000, 0

function M:hit()
    self.hits = self.hits + 1
    return self.hits
end

function M:tick()
    self.hp = self.hp + 1
end

function M:destroy()
    print(self.hp, self.hits, self.position.x, self.count) -- expect: 2003	3000	3000	3000
end

return M
