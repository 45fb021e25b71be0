local Creature = require("lib.copied")({ health = 10, loot = { "bone" } })
function Creature:tick()
    print(self:name(), self.health, self.loot[1], self.speed) -- expect: subject	10	bone	2
end

return Creature:extend({ speed = 2 })
