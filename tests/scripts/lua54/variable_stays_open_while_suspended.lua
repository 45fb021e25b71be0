-- frames: 3
local M = {}

function M:tick()
    if Time.frame() > 0 then return end
    local peer = self:parent():find("peer")
    self:start(function()
        local _ <close> = setmetatable({}, {
            __close = function()
                peer.hits = peer.hits + 1
                print("closed", Time.frame(), peer.hits) -- expect: closed	1	2
            end,
        })
        peer.hits = peer.hits + 1
        toast.waitFrames(1)
    end)
end

return M
