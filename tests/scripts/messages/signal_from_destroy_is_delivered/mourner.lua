local M = {}

function M:init()
    self:find("node://root/victim"):connect("died", self, "mourn")
end

function M:mourn()
    print("done") -- expect: done
end

return M
