local M = {}

function M:init()
    assert(self:create("Node"):parent() == self)
    print("done") -- expect: done
end

return M
