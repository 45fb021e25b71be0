local M = {}

local function fibonacci(n) -- expect error: stopped ... entry_seconds
    return n < 2 and n or fibonacci(n - 1) + fibonacci(n - 2)
end

function M:tick()
    fibonacci(100)
end

return M
