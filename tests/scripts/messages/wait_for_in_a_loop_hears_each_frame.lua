-- frames: 5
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
    self:emit("rang", Time.frame())
end

function M:destroy()
    print(self.heard) -- expect: 01234
end

return M
