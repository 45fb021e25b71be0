---@class Guard : Node
local M = {}

---Metres a second.
---@range 0 20
M.speed = 3.5

return M
