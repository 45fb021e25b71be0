-- Writes to the boss in every tick.
local M = {}

M.damage = 3

function M:init()
    self._boss = self:find("node://root/boss_1")
end

function M:tick()
    self._boss.hp = self._boss.hp - self.damage
end

return M
