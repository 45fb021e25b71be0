local M = {}

function M:init()
    self:find("a"):addDependsOn(self)
    self:addDependsOn(self:find("c"))
    self:find("c"):addDependsOn(self:find("b"))
end
-- expect: b
-- expect: c
-- expect: a

return M
