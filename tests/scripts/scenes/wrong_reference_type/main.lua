local M = {}
M.target = Node3D

return M
