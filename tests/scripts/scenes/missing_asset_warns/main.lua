local M = {}

function M:init()
    assert(not self.icon:hasValue())
    print("done") -- expect: done
end

return M
