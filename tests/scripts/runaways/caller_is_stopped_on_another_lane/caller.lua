-- frames: 2
local M = {}

function M:tick()
    local callee = self:find("node://root/callee")
    while true do -- expect error anywhere: level/caller ... caller.lua is switched off
        callee:call("work")
    end
end

return M
