local M = {}

function M:tick()
    self:parent():post("hear", self:name():sub(-1))
    self:parent():post("hear", ".")
end

return M
