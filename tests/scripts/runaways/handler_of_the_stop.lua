local M = {}

function M:tick()
    xpcall(function()
        while true do -- expect error: stopped ... entry_seconds
        end
    end, function()
        print("not reached")
    end)
end

return M
