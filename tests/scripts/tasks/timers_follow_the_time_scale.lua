-- frames: 40
local M = {}

function M:tick()
    if Time.frame() == 0 then
        Time.scale(2)
    elseif Time.frame() == 1 then
        self:after(1, function()
            print(Time.frame()) -- expect: 31
        end)
    end
end

return M
