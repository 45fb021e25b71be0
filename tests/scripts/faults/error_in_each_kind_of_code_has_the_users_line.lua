-- type: Probe
local M = {}

function M:load()
    self.health = "x" -- expect error: health
end

function M:init()
    self.position = self.position + self.absent -- expect error: nil
end

function M:begin()
    error({}) -- expect error: table
end

function M:tick()
    self:explode() -- expect error: boom
end

function M:lateTick()
    self:parent():absent() -- expect error: absent
end

function M:_end()
    self:explodeOddly() -- expect error: exception
end

function M:destroy()
    self.combat.damage = 1 -- expect error: combat
end

return M
