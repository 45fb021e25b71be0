local M = {}
M.greeted = 0

function M:greet()
    self.greeted = self.greeted + 1
    return self:name()
end

function M:init()
    local other = self:find("node://root/twin_" .. 21 - self:name():match("%d+"))
    assert(other:greet() == other:name())
end

function M:begin()
    assert(self.greeted == 1)
    if self:name() == "twin_1" then
        print("done") -- expect: done
    end
end

return M
