local M = {}

function M:tick()
    local level = self:parent()
    if level:find("coin"):remove() then level.count = level.count + 1 end
end

return M
