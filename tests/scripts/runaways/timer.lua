local M = {}

function M:init()
    self:every(0.001, function()
        while true do -- expect error: stopped ... entry_seconds
        end
    end)
end

return M
