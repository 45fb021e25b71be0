local M = {}
M.name = "Bob" -- expect warning: name

function M:init()
    print(self.name) -- expect: Bob
end

return M
