-- world: editor
-- type: RigidBody
-- frames: 10
local M = {}

function M:init()
    self.sleeping = true
    self.position = vec3(0, 0, 5)
    self:create("RigidBody", { name = "ball" })
end

function M:editorTick()
    assert(self.sleeping and self:find("ball").world_position == vec3(0, 0, 5))
    assert(#Physics.overlapSphere(self.position, 9) == 0)
    if Time.frame() == 9 then print("still") end -- expect: still
end

return M
