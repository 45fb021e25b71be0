-- Makes a node food for one animal.

---@class Edible : Node3D
local M = {}

---The energy that its eater gains.
---@range 0 2
M.nourishment = 0.25

---@param eater Animal
function M:bitten(eater)
    -- Several animals may bite in one frame. Only the first `remove` is true, so only one is fed.
    if self:remove() then eater:post("feed", self.nourishment) end
end

return M
