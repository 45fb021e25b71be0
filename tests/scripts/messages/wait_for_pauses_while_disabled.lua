-- frames: 2
local M = {}

function M:init()
    self:start(function()
        toast.waitFor(self, "rang")
        assert(self:enabled(), "ran while disabled")
    end)
end

function M:tick()
    self:enabled(false)
    self:emit("rang")
end

function M:destroy()
    print("done") -- expect: done
end

return M
