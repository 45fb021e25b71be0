-- frames: 2
local M = {}

function M:earlyTick()
    self._clock = self._clock or self:create("clock.toml")
    self._counter = self._counter or self:create("Counter")
end

function M:_end()
    print(self._clock.ticks, self._clock.late, self._counter.ticks)
end
-- expect: 0	0	0
-- expect: 1	1	1

return M
