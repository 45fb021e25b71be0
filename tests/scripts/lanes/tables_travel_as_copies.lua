local M = {}

function M:tick()
    for _, other in ipairs({ self:find("near"), self:find("node://world/far") }) do
        local shared = { 1 }
        other:keep({ a = shared, b = shared })
        shared[1] = 2
        assert(other.kept.a[1] == 1 and other.kept.b[1] == 1)
        other.kept = shared
        shared[1] = 3
        assert(other.kept[1] == 2 and other:mirror(shared) ~= shared)
    end
    print("done") -- expect: done
end

return M
