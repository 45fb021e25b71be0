-- frames: 2
local check = require("check")
local M = {}

function M:tick()
    check.fails(function()
        toast.changeScene("scenes/absent.toml")
    end, "absent")
    if Time.frame() == 1 then
        print("done") -- expect: done
    end
end

return M
