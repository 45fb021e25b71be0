local M = {}

function M:init()
    self:find("a"):addDependsOn(self:find("b"))
    self:find("b"):addDependsOn(self:find("c"))
end
-- expect: c
-- expect: b
-- expect: a

return M
