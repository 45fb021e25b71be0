local M = {}

function M:tick()
    repeat -- expect error: stopped ... entry_seconds
    until false
end

return M
