-- frames: 3
local M = {}

function M:tick()
    pcall(require, "endless")
    print("not reached")
end

return M
