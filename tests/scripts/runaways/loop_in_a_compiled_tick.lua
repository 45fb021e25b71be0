-- frames: 303
local M = {}

function M:tick()
    local step = 0
    while step < 10 or Time.frame() == 300 do -- expect error: stopped ... entry_seconds
        step = step + 1
    end
end

return M
