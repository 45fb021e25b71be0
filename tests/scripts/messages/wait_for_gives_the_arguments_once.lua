-- frames: 4
local M = {}

function M:init()
    self:start(function()
        local a, b, c = toast.waitFor(self:find("node://root/peer"), "rang")
        assert(a == 1 and b == nil and c.x == 3)
        print("done") -- expect: done
        toast.waitFor(self, "never")
        error("woken")
    end)
end

function M:tick()
    if Time.frame() > 0 then self:find("node://root/peer"):ring(Time.frame(), nil, vec3(3, 0, 0)) end
end

return M
