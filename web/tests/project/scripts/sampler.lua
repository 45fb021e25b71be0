-- A variable of each type.

---@class Sampler : Node
local M = {}

M.alert = false
M.lives = 3
M.motto = "onward"
---@choices calm angry
M.mood = "calm"
---@choices 1 2 4
M.size = 1
M.offset = vec2(0.1, 0.2)
M.facing = quat.identity()
M.tint = color4(1, 1, 1, 0.5)
M.target = Node3D
M.loot = Data
M.waits = { 1.5, 2.5 }
M.friends = { Node3D }
M.combat = { damage = 4, crits = { chance = 0.25 } }

function M:begin()
    local forward = self.facing * vec3(0, 1, 0)
    print(("facing is off by %.3f"):format(forward:distance(quat.fromEuler(30, 120, 50) * vec3(0, 1, 0))))
    self.motto = 7
end

return M
