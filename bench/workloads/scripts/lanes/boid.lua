-- Finds its neighbours by tag, and reads them as the frame began.
local M = {}

M.sight = 3.0
M.velocity = vec3(0, 0, 0)

function M:init()
    self.position = vec3(math.random(), math.random(), 0) * 200
    self.velocity = vec3(math.random() - 0.5, math.random() - 0.5, 0)
end

function M:tick()
    local here, steer = self.position, vec3(0, 0, 0)
    for _, other in ipairs(toast.within("boid", here, self.sight)) do
        local offset = other:snapshot().position - here
        steer = steer + offset * (offset:length() - 2)
    end
    self.velocity = (self.velocity + steer * (0.1 * Time.delta())):normalize()
    self.position = here + self.velocity * Time.delta()
end

return M
