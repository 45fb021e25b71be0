local M = {}

function M:tick()
    local peer = self:find("node://root/peer")
    for digit = 1, 5 do
        assert(peer:post("hear", digit) == nil)
    end
    assert(peer.heard == "")
end

function M:postPhysics()
    print(self:find("node://root/peer").heard) -- expect: 12345
end

return M
