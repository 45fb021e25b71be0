-- Cooldowns, and a table of states that are named by strings.
local M = {}

M.mana = 60.0
M.mana_per_second = 11.3
M.damage_dealt = 0

local SPELLS = {
    spark = { cost = 7, windup = 0.11, cooldown = 0.27, damage = 3 },
    fireball = { cost = 45, windup = 0.63, cooldown = 0.94, damage = 28 },
}

local states = {}

function states.ready(self)
    local name = self.mana >= SPELLS.fireball.cost and "fireball" or "spark"
    local spell = SPELLS[name]
    if self.mana < spell.cost then return end
    self.mana = self.mana - spell.cost
    self._spell = name
    self:enter("casting", spell.windup)
end

function states.casting(self)
    if self._timer > 0 then return end
    local spell = SPELLS[self._spell]
    self.damage_dealt = self.damage_dealt + spell.damage
    self:enter("recovering", spell.cooldown)
end

function states.recovering(self)
    if self._timer <= 0 then self:enter("ready", 0) end
end

function M:enter(state, seconds)
    self._state = state
    self._timer = seconds
end

function M:init()
    local i = tonumber(self:name():match("%d+$"))
    self.mana = i % 100 + 0.25
    self:enter("recovering", i % 37 * 0.0213)
end

function M:tick()
    local dt = Time.delta()
    self._timer = math.max(self._timer - dt, 0)
    self.mana = math.min(self.mana + self.mana_per_second * dt, 100)
    states[self._state](self)
end

return M
