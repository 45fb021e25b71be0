-- A tuft of grass. It has no tick, so it costs nothing between two seeds.
local field = require("lib.field")

---@class Grass : Node3D
local M = {}

---Seconds between two seeds, on average.
---@range 0.1 10
M.seed_interval = 0.5
---Metres that the wind carries a seed, at most.
---@range 1 60
M.seed_range = 20.0
---Metres of bare ground that a seed needs around it.
---@range 0.5 5
M.spacing = 1.2

function M:begin()
    self:start(self.scatter_seeds)
end

function M:scatter_seeds()
    while true do
        toast.wait(self.seed_interval * 2 * math.random())
        local spot = field.wrap(self.position + field.random_direction() * (self.seed_range * math.random()))
        if not toast.nearest("grass", spot, self.spacing) then
            toast.send("Birth", { species = "grass", position = spot })
        end
    end
end

return M
