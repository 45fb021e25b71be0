local M = {}
M.value = 2
M.own = 3

function M:who()
    return "b"
end

function M:init()
    local node = self:find("level")
    print(node.value, self.value, node.own) -- expect: 10	2	20
    print(node:who(), node:call("who")) -- expect: a	b
end

return M
