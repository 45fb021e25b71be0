local M = {}

function M:init()
    local guns = self:find("node://world"):search("gun")
    assert(#guns == 2 and guns[1]:parent():name() == "top" and guns[2]:parent():name() == "level")
    print("done") -- expect: done
end

return M
