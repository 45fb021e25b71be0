local M = {}

function M:init()
    assert(self.fresh == nil)
    self.fresh = 3
    assert(self.fresh == 3 and self:find("subject").fresh == 3)
    print("done") -- expect: done
end

return M
