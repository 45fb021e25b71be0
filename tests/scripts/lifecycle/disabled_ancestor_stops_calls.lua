-- frames: 3
local M = {}

function M:init()
    self._box = self:create("Node")
    self._clock = self._box:create("clock.toml")
end

function M:earlyTick()
    self._box:enabled(Time.frame() ~= 1)
end

function M:_end()
    print(self._clock.ticks, self._clock.switches, self._clock:enabled())
end
-- expect: 1	+	true
-- expect: 1	+-	true
-- expect: 2	+-+	true

return M
