local M = {}
M.list = { 1 }
local ticks = 0

function M:tick()
    ticks = ticks + 1
    table.insert(self.list, 2)
    assert(ticks == 1 and #self.list == 2)
end

return M
