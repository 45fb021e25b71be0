-- frames: 60
local M = {}

function M:init()
    self:after(0.5, function()
        print(Time.frame()) -- expect: 40
    end)
end

function M:tick()
    if Time.frame() == 5 then
        Time.pause()
    elseif Time.frame() == 15 then
        Time.resume()
    end
end

return M
