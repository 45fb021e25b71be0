local M = {}

function M:tick() end

return M
