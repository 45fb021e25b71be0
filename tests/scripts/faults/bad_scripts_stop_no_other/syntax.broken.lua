local M = {}
M.speed = = 1 -- expect error: =
return M
