-- frames: 3
local M = {}

function M:init()
    self:start(function()
        local value = coroutine.wrap(function()
            toast.waitFrames(2)
            coroutine.yield("mine")
        end)()
        assert(value == "mine" and Time.frame() == 2)
        print("done") -- expect: done
    end)
end

return M
