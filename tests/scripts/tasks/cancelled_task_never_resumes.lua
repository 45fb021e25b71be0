-- frames: 6
local M = {}
M.turns = 0

function M:init()
    local function count()
        while true do
            toast.waitFrames(1)
            self.turns = self.turns + 1
        end
    end
    self._other = self:start(count)
    self._own = self:start(function()
        toast.waitFrames(2)
        self._other:cancel()
        self._other:cancel()
        self._own:cancel()
        count()
    end)
end

function M:destroy()
    assert(self.turns == 1 or self.turns == 2, self.turns)
    print("done") -- expect: done
end

return M
