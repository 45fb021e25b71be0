local M = {}

function M:tick()
    local doomed = self:create("Node")
    self._child = self:create("Node")
    doomed:remove()
    self._child:setParent(doomed)
end

function M:lateTick()
    assert(not self._child:exists() or self._child:parent() == self)
    print("done") -- expect: done
end

return M
