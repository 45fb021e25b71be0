-- frames: 5
local M = {}
M.turns = 0

function M:init()
    self:start(function()
        while true do
            toast.wait(0)
            self.turns = self.turns + 1
        end
    end)
end

function M:destroy()
    assert(self.turns >= 4 and self.turns <= 5, self.turns)
    print("done") -- expect: done
end

return M
