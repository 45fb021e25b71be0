local M = {}

M.filtered = false
M.sum = 0.0

function M:tick()
    local sum = 0
    for row = 0, 99 do
        for column = 0, 99 do
            local origin, down = vec3(column * 3 + 0.25, row * 3, 5), vec3(0, 0, -1)
            local hit = Physics.raycast(origin, down, 10, self.filtered and { mask = 1, ignore = self } or nil)
            if hit and hit.node then sum = sum + hit.distance + hit.point.z + hit.normal.x end
        end
    end
    self.sum = sum
end

return M
