-- Were its timers visited in each frame, this would take many minutes.
-- frames: 20000
local M = {}

function M:tick()
    if Time.frame() >= 100 then
        while true do -- expect error: main.lua is switched off
        end
    end
    for _ = 1, 1000 do
        self:after(2, function()
            print("rang")
        end)
    end
end

return M
