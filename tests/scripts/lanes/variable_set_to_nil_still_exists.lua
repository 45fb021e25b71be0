local M = {}

function M:tick()
    for _, other in ipairs({ self:find("near"), self:find("node://world/far") }) do
        other.kept = nil
        assert(other.kept == nil)
        other.kept = 1
        assert(other.kept == 1)
    end
    print("done") -- expect: done
end

return M
