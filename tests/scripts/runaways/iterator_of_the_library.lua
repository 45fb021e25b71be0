local M = {}

function M:tick()
    for _ in math.abs, 1, 1 do -- expect error: stopped ... entry_seconds
    end
end

return M
