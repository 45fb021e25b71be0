local M = {}
M.stage = 0

function M:enter(stage)
    -- Reaching a sibling suspends this call, which the level below must wait for.
    assert(self:find("node://world/branch_7/leaf").stage >= stage - 1)
    assert(self:name() ~= "leaf" or self:parent().stage == stage)
    self.stage = stage
end

function M:init()
    self:enter(1)
end

function M:begin()
    self:enter(2)
end

function M:onEnable()
    self:enter(3)
    if self:name() == "branch_40" then
        print("done") -- expect: done
    end
end

return M
