-- frames: 100
local M = {}

function M:init()
    self:connect("contactBegan", self, "land")
    self:connect("contactEnded", self, "fall")
    self:after(1, function()
        assert(self.sleeping)
        toast.changeScene("scenes/cellar.toml")
    end)
end

-- expect: on roof
-- expect: off roof
-- expect: on cellar
-- expect: off cellar
function M:land(other)
    print("on " .. other:name())
end

function M:fall(other)
    print("off " .. other:name())
end

return M
