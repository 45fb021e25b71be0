-- Chases the player, and calls it in one frame of a hundred.
local M = {}

M.speed = 4.0
---Steps of busy work in each tick.
M.thought = 0
M.mood = 0.5

function M:init()
    self._turn = math.random(0, 99)
    self._player = self:find("node://root/player")
    self.position = vec3(math.random(-50, 50), math.random(-50, 50), 0)
end

function M:tick()
    for step = 1, self.thought do
        self.mood = math.sqrt(self.mood + step) * 0.5
    end
    self.position = self.position + (self._player.position - self.position):normalize() * (self.speed * Time.delta())
    if Time.frame() % 100 == self._turn then self._player:call("hit", 1) end
end

return M
