local M = {}
M.speed, M.whole, M.icon = 1.0, 1, Texture

return M
