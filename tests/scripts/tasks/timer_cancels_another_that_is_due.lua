-- frames: 9
local M = {}

function M:init()
    self:after(0.1, function()
        self._second:cancel()
        print("done") -- expect: done
    end)
    self._second = self:after(0.1, function()
        error("cancelled")
    end)
end

return M
