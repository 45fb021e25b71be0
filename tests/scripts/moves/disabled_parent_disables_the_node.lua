-- frames: 3
local M = {}

function M:tick()
    assert(Time.frame() == 0)
    self._home, self._off = self:parent(), self:parent():create("Node")
    self._off:enabled(false)
    self:setParent(self._off)
end

function M:lateTick()
    error("still running")
end

function M:onDisable()
    assert(Time.frame() == 0)
    print("done") -- expect: done
end

return M
