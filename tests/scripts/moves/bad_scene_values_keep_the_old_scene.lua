-- frames: 2
local M = {}

function M:tick()
    if Time.frame() == 0 then
        toast.changeScene("scenes/main.toml", { unknown = 1 })
    else
        print("done") -- expect: done
    end
end
-- expect error anywhere: unknown

return M
