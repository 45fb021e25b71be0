local M = {}

function M:tick()
    self._a, self._b = self:create("Node", { name = "a" }), self:create("Node", { name = "b" })
    self._a:setParent(self._b)
    self._b:setParent(self._a)
end

function M:lateTick()
    assert(self:find("b/a") == self._a and self._b:parent() == self)
    print("done") -- expect: done
end
-- expect error anywhere: subject/b

return M
