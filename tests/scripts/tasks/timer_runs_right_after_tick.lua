-- frames: 62
local M = {}

function M:init()
    self:after(1, function(me)
        assert(me == self and self._phase == "tick")
        print(Time.frame())
    end)
end

function M:tick()
    self._phase = "tick"
end

function M:postPhysics()
    self._phase = "later"
end
-- expect: 60

return M
