local M = {}

function M:tick()
    for _, other in ipairs({ self:find("near"), self:find("node://world/far") }) do
        local order = { 1, 2, 3 }
        table.sort(order, function(a, b)
            other.hp = other.hp - 1
            return other.list[a] < other.list[b]
        end)
        assert(table.concat(order) == "231" and other.hp < 10)
    end
    print("done") -- expect: done
end

return M
