local check = require("check")
local M = {}

function M:init()
    check.fails(function()
        self:find("")
    end, "empty")
    check.fails(function()
        self:find("http://root")
    end, "http")
    check.fails(function()
        self:find("node://nowhere/a")
    end, "nowhere")
    assert(not pcall(self.find, self, self:uid()))
    assert(self:find("absent") == nil and #self:search("absent") == 0)
    print("done") -- expect: done
end

return M
