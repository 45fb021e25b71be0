local GRAVITY = vec3(0, 0, -9.81)

---@class Catapult : StaticBody
local M = {}

M.stone = Prefab
M.target = Node3D
---Seconds between two stones.
---@range 0.2 10
M.reload = 1.5
---Seconds that a stone is in the air. More gives a higher arc.
---@range 0.5 5
M.flight = 1.6

function M:begin()
    self:start(function()
        toast.wait(math.random() * self.reload)
        while true do
            self:throw()
            toast.wait(self.reload)
        end
    end)
end

function M:throw()
    local sling = vec3(0, 0, 1.5)
    local aim = self.target:snapshot().world_position + vec3(math.random() * 14 - 7, 0, 0.8 + math.random() * 3)
    local velocity = (aim - self.world_position - sling) / self.flight - GRAVITY * self.flight / 2
    self:create(self.stone, { position = sling, velocity = velocity })
end

return M
