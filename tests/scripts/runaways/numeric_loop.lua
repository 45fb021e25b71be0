local M = {}

function M:tick()
    local sum = 0
    for step = 1, math.huge do -- expect error: stopped ... entry_seconds
        sum = sum + step
    end
    return sum
end

return M
