local M = {}

function M:tick()
    for _, other in ipairs({ self:find("near"), self:find("node://world/far") }) do
        local before = other.combat
        assert(before == other.combat, "two views of one table are equal")
        other.combat = { damage = 1 }
        before.damage = 7
        assert(other.combat.damage == 1)
    end
    print("done") -- expect: done
end

return M
