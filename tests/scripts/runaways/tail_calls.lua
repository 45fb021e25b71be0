local M = {}

function M:tick() -- expect error: stopped ... entry_seconds
    return self:tick()
end

return M
