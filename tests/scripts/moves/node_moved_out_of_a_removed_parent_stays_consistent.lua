local M = {}

function M:tick()
    local old = self:create("Node")
    self._child = old:create("Node")
    self._child:setParent(self)
    old:remove()
end

function M:lateTick()
    assert(self._child:exists() and self._child:parent() == self and #self:children() == 1)
    print("done") -- expect: done
end

return M
