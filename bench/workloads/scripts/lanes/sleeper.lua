-- Ten tasks that sleep for longer than any run.
local M = {}

function M:init()
    for _ = 1, 10 do
        self:start(function()
            toast.wait(3600 + math.random())
        end)
    end
end

return M
