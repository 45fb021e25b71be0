local Enemy = {}

Enemy.health = 10
Enemy.target = Node
Enemy.combat = { damage = 4 }
Enemy.route = { vec3(1, 0, 0) }
Enemy.registry = {}
Enemy.moods = {
    calm = function()
        return "purr"
    end,
}

function Enemy:init()
    self.combat.damage = self.combat.damage + 1
    self.route[1].x = self.route[1].x + 1
    print(self:name(), self.health, self.combat.damage, self.route[1].x, self.target and self.target:name())
end

return Enemy
