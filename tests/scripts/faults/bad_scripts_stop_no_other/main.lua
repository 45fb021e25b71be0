local M = {}

function M:tick()
    assert(self:exists())
    print("done") -- expect: done
end

return M
