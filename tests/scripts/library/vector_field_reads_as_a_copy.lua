local M = {}

function M:tick()
    local copy = self.position
    copy.x = 1
    self.position.y = 5
    assert(copy == vec3(1, 0, 0) and self.position == vec3(0, 5, 0))
    local key = "scale"
    self[key].z = 3
    self.position.x, self.position.z = 7, 8
    assert(self.scale.z == 3 and self.position == vec3(7, 5, 8))
    print("done") -- expect: done
end

return M
