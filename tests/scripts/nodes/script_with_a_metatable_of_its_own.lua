local M = {}

setmetatable(M, { __index = {
    inherited = function()
        return 5
    end,
} })

function M:init()
    print(self:inherited(), self.position.x, self:name()) -- expect: 5	0	subject
end

return M
