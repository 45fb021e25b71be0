local M = {}

function M:init()
    local peer = self:find("node://root/peer")
    self:connect("rang", peer, "hear")
    peer:subscribe("News")
end

function M:tick()
    local peer = self:find("node://root/peer")
    toast.send("News", { text = "a" })
    self:emit("rang", "b")
    peer:post("hear", "c")
    self:emit("rang", "d")
    toast.send("News", { text = "e" })
end

function M:lateTick()
    print(self:find("node://root/peer").heard) -- expect: abcde
end

return M
