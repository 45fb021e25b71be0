local M = {}
---@formerly pace
M.speed = 1.0
M.combat = { damage = 1, reach = 2 }
M.targets, M.code = { Node3D }, Script

function M:load()
    assert(self.health == 5 and self.rotation.x == 1 and self.points[1].z == 3 and not self.buddy:enabled())
    assert(self.speed == 2 and self.combat.damage == 6 and self.combat.reach == 2 and self.targets[1] == self.buddy)
    print(self.code:path()) -- expect: res://main.lua
end

return M
