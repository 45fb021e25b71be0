local M = {}

function M:init()
    self:create("Node")
    table.remove(self:children())
    table.remove(self:search("subject"))
    assert(#self:children() == 1 and #self:search("subject") == 1)
    print("done") -- expect: done
end

return M
