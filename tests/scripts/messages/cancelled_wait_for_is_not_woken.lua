-- frames: 2
local M = {}

function M:init()
    self:start(function()
        toast.waitFor(self, "rang")
        error("woken")
    end):cancel()
end

function M:tick()
    self:emit("rang")
end

function M:destroy()
    print("done") -- expect: done
end

return M
