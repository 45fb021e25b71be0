local M = {}

function M:tick()
    if Time.frame() > 0 then return end
    local list = {}
    while true do -- expect error anywhere: level/subject ... lane_memory_mib
        list = { list }
    end
end

return M
