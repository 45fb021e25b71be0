local M = { ammo = 1, home = Node }

local function path_of(node)
    return node:parent() and path_of(node:parent()) .. "/" .. node:name() or node:name()
end

function M:init()
    print(("%s %d %s"):format(path_of(self:parent()), self.ammo, self.home:name()))
end

return M
