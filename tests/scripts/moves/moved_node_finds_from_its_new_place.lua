-- frames: 2
local M = {}

function M:tick()
    if Time.frame() == 0 then
        self._a, self._b = self:create("Node3D", { position = vec3(9, 0, 0) }), self:create("Node3D", { name = "b" })
        self._b:tag("b")
        self._b:setParent(self._a, false)
    else
        assert(
            self._a:find("b") == self._b
                and toast.nearest("b", vec3(9, 0, 0), 1) == self._b
                and self._b:snapshot().world_position.x == 9
        )
        print("done") -- expect: done
    end
end

return M
