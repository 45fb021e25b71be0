local M = {}

M.hp = 1000000000

return M
