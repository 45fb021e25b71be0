-- frames: 20
local M = {}

function M:init()
    self._spent = self:after(0.05, function() end)
end

function M:tick()
    if Time.frame() ~= 6 then return end
    self:after(0.1, function()
        print("done") -- expect: done
    end)
    self._spent:cancel()
end

return M
