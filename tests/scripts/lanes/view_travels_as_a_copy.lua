local M = {}

function M:tick()
    for _, other in ipairs({ self:find("near"), self:find("node://world/far") }) do
        other:keep(other.list)
        other.list[1] = 0
        assert(other.kept[1] == 3)
    end
    print("done") -- expect: done
end

return M
