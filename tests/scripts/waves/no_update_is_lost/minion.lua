local M = {}
M.boss = Node

function M:tick()
    local boss = self.boss
    boss.hp = boss.hp - 1
    boss.position = boss.position + vec3(1, 0, 0)
    assert(boss:call("hit") > 0)
    boss.count = boss.count + 1
end

return M
