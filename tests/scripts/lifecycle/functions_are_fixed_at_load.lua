local M = {}

function M:init()
    self.tick = function()
        print("tick")
    end
    print("done") -- expect: done
end

return M
