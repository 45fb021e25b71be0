-- frames: 2
local Wolf = require("lib.creature"):extend()

Wolf.speed = 2.5

-- expect: init of	subject	10
-- expect: 9	1
-- expect: 8	2
function Wolf:tick()
    Wolf.super.tick(self)
    self.position = self.position + vec3(1, 0, 0)
    print(self:find("subject").health, self.position.x)
end

return Wolf
