-- luacheck: globals count
local M = {}
count = 0

function M:bump()
    count = count + 1
    return count
end

return M
