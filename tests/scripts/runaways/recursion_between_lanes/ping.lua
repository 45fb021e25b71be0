local M = {}

function M:tick()
    if self:name() == "ping_1" then self:bounce(60) end
end

function M:bounce(depth)
    if depth == 0 then return end
    local other = self:find(self:name() == "ping_1" and "node://root/ping_2" or "node://root/ping_1")
    other:call("bounce", depth - 1)
    other:call("bounce", depth - 1)
end
-- expect error anywhere: entry_seconds ... ping.lua is switched off

return M
