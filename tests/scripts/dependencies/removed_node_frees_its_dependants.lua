-- frames: 2
local M = {}

function M:init()
    local a, b, c = table.unpack(self:children())
    a:addDependsOn(b)
    b:addDependsOn(c)
end

function M:lateTick()
    if Time.frame() > 0 then return end
    local a, b, c = table.unpack(self:children())
    a:removeDependsOn(b)
    b:addDependsOn(a)
    c:remove()
end
-- expect: c
-- expect: b
-- expect: a
-- expect: a
-- expect: b

return M
