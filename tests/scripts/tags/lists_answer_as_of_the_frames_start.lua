-- frames: 2
local M = {}

function M:tick()
    if Time.frame() == 0 then
        self._child = self:create("Node3D")
        self._child:tag("red")
        self:tag("red")
        assert(self:hasTag("red") and #toast.tagged("red") == 0)
        return
    end
    local red = toast.tagged("red")
    assert(#red == 2 and red[1] == self and red[2] == self._child)
    self:tag("red", false)
    self.position = vec3(50, 0, 0)
    assert(not self:hasTag("red") and #toast.within("red", vec3(0, 0, 0), 1) == 2)
    self._child:remove()
end

function M:lateTick()
    if Time.frame() == 1 then
        assert(
            #toast.tagged("red") == 1
                and #toast.within("red", vec3(0, 0, 0), 1) == 1
                and toast.nearest("red", vec3(0, 0, 0), 1) == self
        )
        print("done") -- expect: done
    end
end

return M
