local M = {}

function M:tick()
    while true do
        pcall(function()
            while true do -- expect error: stopped ... entry_seconds
            end
        end)
        print("not reached")
    end
end

return M
