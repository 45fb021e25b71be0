local M = {}

function M:tick()
    self:start(function()
        toast.waitFrames(1)
        while true do -- expect error: stopped ... entry_seconds
        end
    end)
end

return M
