local M = {}
M.roll = 0.0

function M:init()
    self.roll = math.random()
    assert(self.roll >= 0 and self.roll < 1 and math.random(3, 3) == 3 and not pcall(math.random, 2, 1))
end

function M:tick()
    if self:name() == "die_1" then print(self.roll ~= self:parent():find("die_2").roll) end -- expect: true
end

return M
