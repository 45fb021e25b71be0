-- Lets out a litter now and then, so that its species never dies out for good.
local field = require("lib.field")

---@class Den : Node3D
local M = {}

---What lives here.
---@choices grazer hunter
M.species = "grazer"
---Seconds between two litters.
---@range 0.1 10
M.interval = 2.0

M.litter = {
    ---Animals in each.
    ---@range 0 50
    size = 4,
    ---Metres from the den at which they appear.
    ---@range 0 20
    spread = 3.0,
}

function M:begin()
    self:start(self.breed)
end

function M:breed()
    while true do
        toast.wait(self.interval)
        for _ = 1, self.litter.size do
            local spot = field.wrap(self.world_position + field.random_direction() * self.litter.spread)
            toast.send("Birth", { species = self.species, position = spot })
        end
    end
end

-- Wherever it is dragged in the editor, it stays on the ground.
function M:editorTick()
    if self.position.z ~= 0 then self.position.z = 0 end
end

return M
