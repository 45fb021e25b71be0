local M = {}

function M:init()
    local peer = self:find("node://root/peer")
    peer:connect("rang", self, "hear")
end

function M:tick()
    local peer = self:find("node://root/peer")
    peer:remove()
    peer:ring()
end

function M:hear()
    print("done") -- expect: done
end

return M
