-- frames: 100
local M = {}

function M:tick()
    self._hoard = { self._hoard, ("x"):rep(2 ^ 19) .. Time.frame() }
end
-- expect error anywhere: level/subject ... lane_memory_mib
-- expect error anywhere: stopped ... lane_memory_mib ... main.lua is switched off
-- more problems: allowed

return M
