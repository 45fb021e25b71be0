local M = {}

function M:init()
    local level = self:find("node://world")
    level.order = level.order .. self:name():sub(1, 1)
end

return M
