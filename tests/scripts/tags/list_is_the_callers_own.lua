local M = {}

function M:init()
    self:tag("red")
    self:tag("red")
end

function M:tick()
    table.remove(toast.tagged("red"))
    assert(#toast.tagged("red") == 1)
    print("done") -- expect: done
end

return M
