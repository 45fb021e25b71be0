local M = {}

function M:tick()
    coroutine.resume(coroutine.create(function()
        while true do -- expect error: stopped ... entry_seconds
        end
    end))
    print("not reached")
end

return M
