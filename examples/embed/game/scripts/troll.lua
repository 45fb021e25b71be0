---@class Troll : Enemy3D
local M = {}

---Health a second.
M.regeneration = 2.0
---@choices calm angry
M.mood = "calm"

function M:takeDamage(amount)
    print(("Ouch! %d damage leaves me %d health."):format(amount, self.health))
    if self.health < 50 then self.mood = "angry" end
end

function M:tick()
    self.health = math.min(self.health + self.regeneration * Time.delta(), 100)
end

return M
