local M = {}

function M:init()
    for _ = 1, 40 do
        self:after(0, function()
            local start = os.clock()
            while os.clock() < start + 0.01 do
            end
        end)
    end
end

return M
