local M = {}

function M:init()
    local child = self:create("Node")
    local seen = { [child] = true }
    collectgarbage()
    assert(child == self:children()[1] and seen[self:find(child:name())] and child ~= self:parent())
    print("done") -- expect: done
end

return M
