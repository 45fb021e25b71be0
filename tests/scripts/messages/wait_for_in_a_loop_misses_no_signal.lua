-- frames: 2
local M = {}
M.heard = ""

function M:init()
    self:start(function()
        while true do
            local word = toast.waitFor(self, "rang")
            self.heard = self.heard .. word
        end
    end)
end

function M:tick()
    if Time.frame() == 0 then
        self:emit("rang", "a")
        self:emit("rang", "b")
    end
end

function M:destroy()
    print(self.heard) -- expect: ab
end

return M
