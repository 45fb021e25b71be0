local M = {}

function M:tick()
    for _, other in ipairs({ self:find("near"), self:find("node://world/far") }) do
        table.insert(other.list, 9)
        table.insert(other.list, 1, 7)
        assert(table.remove(other.list, 2) == 3)
        table.sort(other.list, function(a, b)
            return a > b
        end)
        assert(other:describe() == "9,7,2,1 4" and table.concat(other.list) == "9721")
        table.move(other.list, 1, 2, 3)
        assert(select(4, table.unpack(other.list)) == 7)
    end
    print("done") -- expect: done
end

return M
