-- frames: 4
local M = {}

function M:tick()
    local peer = self:find("node://root/peer")
    if Time.frame() == 0 then
        self:connect("rang", peer, "hear")
    elseif Time.frame() == 2 then
        self:disconnect("rang", peer, "hear")
    end
    self:emit("rang", Time.frame())
end

function M:_end()
    if Time.frame() == 3 then
        print(self:find("node://root/peer").heard) -- expect: 01
    end
end

return M
