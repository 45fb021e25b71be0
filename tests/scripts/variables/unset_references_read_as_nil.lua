local M = {}
M.target, M.icon, M.icons, M.group = Node, Texture, { Asset }, { inner = Node3D }

function M:init()
    print(self.target, self.icon, #self.icons, self.group.inner) -- expect: nil	nil	0	nil
end

return M
