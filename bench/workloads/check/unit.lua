-- One of the many scripts of a generated project.
local rules = require("lib.rulesNNN")
local M = {}

---Metres a second.
---@range 0 20
M.speed = 3.5
M.target = Node3D
M.combat = { health = 100, damage = 4, reach = 1.5 }
M._cooldown = 0.0

function M:init()
    self.target = self:find("node://root/unitNNN")
end

function M:hit(damage)
    self.combat.health = self.combat.health - rules.absorb(damage, self.combat.health)
    if self.combat.health <= 0 then self:remove() end
end

function M:tick()
    self._cooldown = math.max(0, self._cooldown - Time.delta())
    if not (self.target and self.target:exists()) then return end
    local offset = self.target.position - self.position
    if offset:length() > self.combat.reach then
        self.position = self.position + offset:normalize() * (self.speed * Time.delta())
    elseif self._cooldown == 0 then
        self._cooldown = rules.cooldown(self.combat.damage)
        self.target:call("hit", self.combat.damage)
    end
end

return M
