-- frames: 3
local M = {}

function M:tick()
    if Time.frame() == 0 then
        local peer = self:find("node://root/peer")
        self:connect("rang", peer, "hear")
        peer:subscribe("News")
        peer:remove()
    else
        -- This node has no `hear`, so a connection that passed to it would be an error.
        self:create("Node3D")
        self:emit("rang", "x")
        toast.send("News", { text = "x" })
    end
end

function M:destroy()
    print("done") -- expect: done
end

return M
