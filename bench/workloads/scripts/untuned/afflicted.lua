-- A list of status effects that come and go.
local M = {}

M.health = 100.0
M.base_speed = 3.1
M.effects_ended = 0

local EFFECTS = {
    { name = "poison", seconds = 1.31, damage = 4.5 },
    { name = "haste", seconds = 0.77, speed = 1.5 },
    { name = "frost", seconds = 1.09, damage = 1.5, speed = 0.6 },
}

function M:init()
    self._clock = tonumber(self:name():match("%d+$"))
    self._active = {}
end

function M:apply(effect)
    table.insert(self._active, { effect = effect, remaining = effect.seconds })
end

function M:tick()
    local dt = Time.delta()
    self._clock = self._clock + 1
    if self._clock % 40 == 0 then self:apply(EFFECTS[math.floor(self._clock / 40) % #EFFECTS + 1]) end

    local speed = self.base_speed
    for i = #self._active, 1, -1 do
        local status = self._active[i]
        self.health = self.health - (status.effect.damage or 0) * dt
        speed = speed * (status.effect.speed or 1)
        status.remaining = status.remaining - dt
        if status.remaining <= 0 then
            table.remove(self._active, i)
            self.effects_ended = self.effects_ended + 1
        end
    end
    self.position = self.position + vec3(0, speed * dt, 0)
end

return M
