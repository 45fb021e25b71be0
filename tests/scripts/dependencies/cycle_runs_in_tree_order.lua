local M = {}

function M:init()
    local a, b, c = table.unpack(self:children())
    b:addDependsOn(c)
    c:addDependsOn(b)
    a:addDependsOn(b)
end
-- expect: b
-- expect: c
-- expect: a

return M
