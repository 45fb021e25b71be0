local M = {}

function M:tick()
    for _, other in ipairs({ self:find("near"), self:find("node://world/far") }) do
        local function hit()
            other.hp = other.hp - 1
        end
        coroutine.wrap(hit)()
        assert(pcall(hit))
        assert(("ab"):gsub(".", hit) == "ab" and other.hp == 6)
    end
    print("done") -- expect: done
end

return M
