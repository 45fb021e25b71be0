local M = {}

function M:tick()
    local text, copies = ("x"):rep(2 ^ 24), {}
    for index = 1, 1e4 do
        copies[index] = text
    end
    self:post("tick", copies) -- expect error: stopped ... handed the engine more than
end

return M
