local M = {}

function M:tick()
    local fibonacci = setmetatable({ 1, 1 }, {
        __index = function(known, n) -- expect error: stopped ... entry_seconds
            return known[n - 1] + known[n - 2]
        end,
    })
    print(fibonacci[100])
end

return M
