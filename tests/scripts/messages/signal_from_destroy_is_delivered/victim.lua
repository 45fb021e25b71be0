local M = {}

function M:tick()
    self:remove()
end

function M:destroy()
    self:emit("died")
end

return M
