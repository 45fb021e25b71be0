local M = {}

M.kept = 5

function M:init()
    self:every(0.001, function()
        print("not reached")
    end)
end

function M:spin()
    while true do -- expect error: level/callee ... callee.lua is switched off
    end
end

return M
