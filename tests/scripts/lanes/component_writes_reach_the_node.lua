local M = {}

function M:tick()
    for _, other in ipairs({ self:find("near"), self:find("node://world/far") }) do
        other.position.x, other.home.y, other.tint.r = 5, 6, 1
        other.numbers[1] = 8
        assert(other.position.x == 5 and other.home.y == 6 and other.tint.r == 1 and other.numbers[1] == 8)
    end
    print("done") -- expect: done
end

return M
