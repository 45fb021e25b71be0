-- Searches its stops each frame for the nearest one that is still open.
local M = {}

M.speed = 5.3
M.arrival_radius = 0.37
M.deliveries = 0

function M:init()
    local i = tonumber(self:name():match("%d+$"))
    self.position = vec3(i % 17 * 0.31, i % 19 * 0.29, 0)
    self._stops = {}
    for n = 1, 5 do
        local angle = n * 2.4 + i % 23
        table.insert(self._stops, { at = vec3(math.cos(angle), math.sin(angle), 0) * n, done = false })
    end
end

function M:nearest_stop()
    local here = self.position
    local nearest, nearest_distance = nil, math.huge
    for _, stop in ipairs(self._stops) do
        if not stop.done then
            local distance = here:distance(stop.at)
            if distance < nearest_distance then
                nearest, nearest_distance = stop, distance
            end
        end
    end
    return nearest, nearest_distance
end

function M:tick()
    local stop, distance = self:nearest_stop()
    if not stop then
        for _, each in ipairs(self._stops) do
            each.done = false
        end
    elseif distance < self.arrival_radius then
        stop.done = true
        self.deliveries = self.deliveries + 1
    else
        self.position = self.position:lerp(stop.at, self.speed * Time.delta() / distance)
    end
end

return M
