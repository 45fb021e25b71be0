local M = {}
M.value = 1

function M:who()
    return "a"
end

return M
