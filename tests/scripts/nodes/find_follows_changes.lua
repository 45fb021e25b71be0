-- frames: 3
local M = {}

function M:tick()
    local found = self:find("pet")
    print(found ~= nil)
    if found then
        found:remove()
    else
        self:create("Node", { name = "pet" })
    end
end
-- expect: false
-- expect: true
-- expect: false

return M
