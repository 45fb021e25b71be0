-- frames: 9
local M = {}

function M:tick()
    if Time.frame() > 0 then return end
    local peer = self:find("node://root/peer")
    self:start(function()
        peer:hear("a")
        toast.waitFrames(1)
        peer:hear("c")
    end)
    peer:hear("b")
    self:after(0.1, function()
        peer:hear("d")
        print(peer.heard) -- expect: abcd
    end)
end

return M
