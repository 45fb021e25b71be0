---@class Stone : RigidBody
local M = {}

function M:init()
    self:connect("contactBegan", self, "strike")
    self:after(5, self.remove)
end

---Only its first contact counts.
---@param other Node
function M:strike(other)
    if self._has_landed then return end
    self._has_landed = true
    if other:name() == "brick" then toast.send("Hit", {}) end
end

return M
