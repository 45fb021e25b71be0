local M = {}

function M:tick()
    for _, other in ipairs({ self:find("near"), self:find("node://world/far") }) do
        assert(other:mirror({ [other] = 1, [2.5] = 2, [true] = 3 })[other] == 1)
        other.kept = { self }
        assert(other.kept[1]:name() == "pair")
    end
    print("done") -- expect: done
end

return M
