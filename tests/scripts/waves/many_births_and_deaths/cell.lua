local M = {}
M.energy = 1.0

function M:init()
    local level = self:parent()
    level.count = level.count + 1
end

function M:tick()
    local cells = self:parent():children()
    local prey = cells[math.random(#cells)]
    self.energy = self.energy + prey.energy * 0.25
    prey.position.x = prey.position.x + 1
    if math.random() < 0.2 and prey:remove() then self:parent():create("cell.toml", { energy = self.energy }) end
end

function M:destroy()
    local level = self:parent()
    level.count = level.count - 1
end

return M
