-- Keeps its velocity in a variable, and bounces.
local M = {}

M.gravity = vec3(0, 0, -9.81)
M.drag = 0.13
M.bounciness = 0.71
M.bounces = 0

function M:init()
    local i = tonumber(self:name():match("%d+$"))
    self._launch = vec3(i % 11 - 5, i % 13 - 6, 4.3 + i % 9)
    self.position = vec3(0, 0, 1.1)
    self._velocity = self._launch
end

function M:tick()
    local dt = Time.delta()
    self._velocity = (self._velocity + self.gravity * dt) * (1 - self.drag * dt)

    local position = self.position + self._velocity * dt
    if position.z < 0 then
        position.z = 0
        self._velocity = self._velocity:reflect(vec3(0, 0, 1)) * self.bounciness
        self.bounces = self.bounces + 1
        if self.bounces % 3 == 0 then self._velocity = self._launch end
    end
    self.position = position
end

return M
