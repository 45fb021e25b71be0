local M = {}

function M:tick()
    table.move({}, 1, 2 ^ 50, 2) -- expect error: stopped ... entry_seconds
end

return M
