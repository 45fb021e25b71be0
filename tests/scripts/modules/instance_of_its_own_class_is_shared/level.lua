local M = {}

function M:lateTick()
    local most = 0
    for _, user in ipairs(self:children()) do
        most = math.max(most, user.seen)
    end
    print(most) -- expect: 8
end

return M
