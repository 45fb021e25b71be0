-- luacheck: globals count
local M = {}

function M:peek()
    return count
end

return M
