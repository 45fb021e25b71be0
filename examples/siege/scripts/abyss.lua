---@class Abyss : Area
local M = {}

function M:init()
    self:connect("entered", self, "swallow")
end

---@param body Node
function M:swallow(body)
    body:remove()
end

return M
