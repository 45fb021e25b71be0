local BRICKS = 2

---@class Keg : RigidBody
local M = {}

---Metres a second.
---@range 0 20
M.pace = 5.0
---How far the blast reaches, in metres.
---@range 1 10
M.reach = 3.0

function M:tick()
    self:addForce(vec3(0, self.pace - self.velocity.y, 0) * self.mass)
end

function M:explode()
    if not self:remove() then return end -- Both guards may hit it at once.
    toast.send("Shot", {})
    local centre = self.world_position
    for _, brick in ipairs(Physics.overlapSphere(centre, self.reach, { mask = BRICKS })) do
        brick:addImpulse((brick.world_position - centre):normalize() * 250)
    end
end

return M
