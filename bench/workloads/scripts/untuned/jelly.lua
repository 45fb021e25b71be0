-- Classes built with metatables, one derived from another.
local Spring = {}
Spring.__index = Spring

function Spring.new(rest, stiffness)
    return setmetatable({ rest = rest, value = rest, speed = 0, stiffness = stiffness }, Spring)
end

function Spring:force()
    return (self.rest - self.value) * self.stiffness
end

function Spring:update(dt)
    self.speed = self.speed + self:force() * dt
    self.value = self.value + self.speed * dt
    return self.value
end

function Spring:kick(impulse)
    self.speed = self.speed + impulse
end

local DampedSpring = setmetatable({}, { __index = Spring })
DampedSpring.__index = DampedSpring

function DampedSpring.new(rest, stiffness, damping)
    local spring = Spring.new(rest, stiffness)
    spring.damping = damping
    return setmetatable(spring, DampedSpring)
end

function DampedSpring:force()
    return Spring.force(self) - self.speed * self.damping
end

local M = {}

M.hop_interval = 0.83
M.squash = 1.0

function M:init()
    local i = tonumber(self:name():match("%d+$"))
    self._height = Spring.new(2.0, 9.5 + i % 7)
    self._height:kick(1.5)
    self._squash = DampedSpring.new(1.0, 80.0, 6.5)
    self._until_hop = i % 41 * 0.0193
end

function M:tick()
    local dt = Time.delta()
    self._until_hop = self._until_hop - dt
    if self._until_hop < 0 then
        self._until_hop = self.hop_interval
        self._squash:kick(-3.0)
    end

    self.squash = self._squash:update(dt)
    self.scale = vec3(1 / self.squash, 1 / self.squash, self.squash)
    self.position = vec3(0, 0, self._height:update(dt))
end

return M
