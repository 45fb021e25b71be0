local M = {}
M.speed = 1

return M
