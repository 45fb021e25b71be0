local M = {}

function M:tick()
    table.sort({ 1, 2 }, function()
        while true do -- expect error: stopped ... entry_seconds
        end
    end)
end

return M
