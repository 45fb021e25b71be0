-- frames: 3
local M = {}

function M:init()
    self:start(function(me, a, b, c)
        assert(me == self and a == 1 and b == nil and c == 3)
        print("started") -- expect: started
        toast.waitFrames(1)
        print("frame " .. Time.frame())
    end, 1, nil, 3)
    print("returned") -- expect: returned
end
-- expect: frame 1

return M
