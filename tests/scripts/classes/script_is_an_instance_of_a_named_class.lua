local class = require("lib.named")

local Creature = class("Creature")
Creature.health = 10
function Creature:initialize()
    self.mood = "calm"
end

local Wolf = class("Wolf", Creature)
function Wolf:tick()
    print(self:name(), self.class.name, self.health, self.mood) -- expect: subject	Wolf	10	calm
end

return Wolf:new()
