local M = {}

function M:init()
    self:start(function()
        error("lost") -- expect error: lost
    end)
    print("done") -- expect: done
end

return M
