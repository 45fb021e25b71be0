-- type: Probe
local check = require("check")
local M = {}

function M:init()
    assert(self.buddy == nil and self.icon == nil)
    self.buddy = self:create("Node3D")
    assert(self.buddy == self:children()[1])
    check.fails(function()
        self.buddy = self:parent()
    end, "buddy", "Node3D")
    check.fails(function()
        self.icon = toast.load("main.lua")
    end, "icon", "Texture", "Script")
    self.buddy = nil
    assert(self.buddy == nil)
    print("done") -- expect: done
end

return M
