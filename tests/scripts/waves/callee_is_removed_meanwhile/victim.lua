local M = {}

function M:answer()
    assert(not self:remove())
    return 42
end

return M
