local M = {}

function M:tick()
    error(setmetatable({}, {
        __tostring = function()
            while true do -- expect error: stopped ... entry_seconds
            end
        end,
    }))
end

return M
