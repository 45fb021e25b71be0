-- frames: 20
local M = {}
M.gold = 100

function M:pay(sum)
    self.gold = self.gold - sum
    return sum
end

function M:tick()
    local all = self:parent():children()
    local mine = self.gold
    -- Reading a neighbour may suspend between the read and the write.
    assert(all[math.random(#all)].gold)
    self.gold = mine + 1
    local loot = all[math.random(#all)]:pay(3)
    self.gold = self.gold + loot
end

function M:_end()
    if Time.frame() < 19 or self:name() ~= "robber_1" then return end
    local total = 0
    for _, other in ipairs(self:parent():children()) do
        total = total + other.gold
    end
    print(total) -- expect: 2880
end

return M
