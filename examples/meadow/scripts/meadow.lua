-- Stocks the field, and makes a node for each birth.
local field = require("lib.field")

---@class Meadow : Node
local M = {}

M.grass = {
    prefab = Prefab,
    ---Tufts at the start.
    ---@range 0 10000
    count = 3000,
}
M.grazer = {
    prefab = Prefab,
    ---Grazers at the start.
    ---@range 0 5000
    count = 600,
}
M.hunter = {
    prefab = Prefab,
    ---Hunters at the start.
    ---@range 0 1000
    count = 60,
}

function M:init()
    for _, stock in ipairs({ self.grass, self.grazer, self.hunter }) do
        for _ = 1, stock.count do
            self:create(stock.prefab, { position = field.random_point() })
        end
    end
    self:listen("Birth", "spawn")
end

---@param birth { species: string, position: vec3 }
function M:spawn(birth)
    self:create(self[birth.species].prefab, { position = birth.position })
end

return M
