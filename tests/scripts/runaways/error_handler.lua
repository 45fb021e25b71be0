local M = {}

function M:tick()
    xpcall(error, function()
        while true do -- expect error: stopped ... entry_seconds
        end
    end)
    print("not reached")
end

return M
