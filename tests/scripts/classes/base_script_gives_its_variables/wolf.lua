local Enemy = require("enemy")
local M = setmetatable({}, { __index = Enemy })

-- expect: tuned	25	8	2	plain
-- expect: plain	10	5	2	nil
function M:begin()
    assert(self.registry == Enemy.registry and self.moods == Enemy.moods, "what is not exported stays the base's")
    assert(Enemy.combat.damage == 4 and Enemy.route[1].x == 1)
    assert(self:parent():find("plain").target == nil)
end

return M
