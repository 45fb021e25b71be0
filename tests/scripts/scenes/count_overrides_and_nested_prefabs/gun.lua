local M = {}
M.ammo, M.range, M.owner = 0, 0.0, Node

return M
