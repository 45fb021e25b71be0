-- type: Probe
local M = {}

function M:answer()
    return 42
end

function M:tick()
    print(self:relay("answer")) -- expect: 42
end

return M
