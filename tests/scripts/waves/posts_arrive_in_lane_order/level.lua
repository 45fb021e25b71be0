local M = {}
M.heard = ""

function M:hear(word)
    self.heard = self.heard .. word
end

function M:lateTick()
    print(self.heard) -- expect: 1.2.3.4.
end

return M
