local M = {}
M.whole, M.target = 100, Node

function M:init()
    self.whole, self.target = 99.5, "text"
    print(self:find("subject").whole, self.target) -- expect: 99.5	text
end

return M
