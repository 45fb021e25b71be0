-- frames: 2
local M = {}

function M:init()
    self._counter = self:create("Counter")
    self:addDependsOn(self._counter)
end

function M:tick()
    print(self._counter.ticks)
end
-- expect: 1
-- expect: 2

return M
