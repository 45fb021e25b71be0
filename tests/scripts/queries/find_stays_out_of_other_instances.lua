local M = {}

function M:init()
    local level = self:find("node://world")
    assert(self:parent():find("gun") == nil and level:find("gun"):parent() == level)
    assert(level:find("camp/tower/gun"):parent():name() == "top")
    print("done") -- expect: done
end

return M
