-- frames: 20
local M = {}
M.coins = 0

function M:tick()
    local other = self:parent():find("ring_" .. math.random(50))
    other.coins = other.coins + 1
    self.coins = self.coins - 1
    other.count = other.count + 1
    self.count = self.count - 1
end

function M:_end()
    if self:name() ~= "ring_1" or Time.frame() ~= 19 then return end
    local coins, count = 0, 0
    for _, node in ipairs(self:parent():children()) do
        coins, count = coins + node.coins, count + node.count
    end
    print(coins, count) -- expect: 0	0
end

return M
