local M = {}

function M:tick()
    for _ = 1, 1000 do
        self:start(function()
            while true do -- expect error: stopped ... entry_seconds
            end
        end)
        print("not reached")
    end
end

return M
