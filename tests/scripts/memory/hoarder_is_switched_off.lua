-- frames: 30
local M = {}

function M:tick()
    while true do -- expect error: lane_memory_mib
        self._hoard = { self._hoard }
    end
end
-- expect error anywhere: stopped ... lane_memory_mib ... main.lua is switched off
-- expect warning anywhere: repeated 1 more time

return M
