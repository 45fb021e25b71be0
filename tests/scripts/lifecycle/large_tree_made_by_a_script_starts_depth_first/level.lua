local M = {}
M.order = ""

function M:tick()
    self:create("tree.toml")
    assert(self.order == ("bl"):rep(40), self.order)
    print("done") -- expect: done
end

return M
