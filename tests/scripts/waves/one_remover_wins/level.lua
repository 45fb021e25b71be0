local M = {}

function M:lateTick()
    print(self.count, self:find("coin")) -- expect: 1	nil
end

return M
