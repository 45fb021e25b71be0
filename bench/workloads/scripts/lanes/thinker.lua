-- A heavy tick that touches no other node.
local M = {}

M.state = 0.5

function M:tick()
    local state = self.state
    for step = 1, 2000 do
        state = math.sin(state + step)
    end
    self.state = state
end

return M
