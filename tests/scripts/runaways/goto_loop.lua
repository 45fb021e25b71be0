local M = {}

function M:tick()
    ::again:: -- expect error: stopped ... entry_seconds
    goto again
end

return M
