local M = {}
M.score = 0

function M:init()
    assert(self.score == 5 and self:find("node://global/keeper"))
end

return M
