-- frames: 3
local check = require("check")
local M = {}

function M:init()
    self._child = self:create("Node3D", { name = "ghost" })
    self._uid = self._child:uid()
    assert(self._child:remove() == true and self._child:remove() == false and self._child:exists())
end

function M:tick()
    local ghost = self._child
    assert(self:create("Node3D"):uid() > self._uid and not ghost:exists())
    check.fails(function()
        return ghost.position
    end, "ghost")
    check.fails(function()
        ghost.position = vec3(0, 0, 0)
    end, "ghost")
    check.fails(function()
        ghost:name()
    end, "ghost")
    check.fails(function()
        ghost:remove()
    end, "ghost")
end

function M:destroy()
    print("done") -- expect: done
end

return M
