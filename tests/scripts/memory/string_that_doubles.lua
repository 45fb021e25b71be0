local M = {}

function M:tick()
    if Time.frame() > 0 then return end
    local text = "x"
    while true do -- expect error anywhere: level/subject ... lane_memory_mib
        text = text .. text
    end
end

return M
