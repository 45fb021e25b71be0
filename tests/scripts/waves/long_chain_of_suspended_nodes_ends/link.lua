local M = {}
M.pokes = 0

function M:poke()
    self.pokes = self.pokes + 1
    return true
end

function M:tick()
    assert(self:find("node://root/link_" .. self:name():match("%d+") % 10000 + 1):poke())
end

return M
