local M = {}

function M:tick()
    for _, other in ipairs({ self:find("near"), self:find("node://world/far") }) do
        local combat = other.combat
        combat.damage = 5
        other.combat.crits.chance = 1
        assert(other:describe() == "3,1,2 5" and combat.crits.chance == 1 and type(combat) == "table")
        local keys, sum = 0, 0
        for _ in pairs(combat) do
            keys = keys + 1
        end
        for index, item in ipairs(other.list) do
            sum = sum + index * item
        end
        assert(keys == 2 and sum == 11 and #other.list == 3 and next(other.list) ~= nil)
    end
    print("done") -- expect: done
end

return M
