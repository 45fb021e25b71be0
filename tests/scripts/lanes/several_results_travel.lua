local M = {}

function M:tick()
    for _, other in ipairs({ self:find("near"), self:find("node://world/far") }) do
        local a, b, c = other:mirror(1, nil, 3)
        assert(a == 1 and b == nil and c == 3)
    end
    print("done") -- expect: done
end

return M
