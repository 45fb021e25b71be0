local M = {}

M.shown = 1

function M:init()
    local step = pairs({})
    for _, object in ipairs({ self, self:after(1, print), Node, math }) do
        for key in step, object do
            assert(not key:find("%x%x%x%x%x%x%x%x"), key)
        end
    end
    print("hidden") -- expect: hidden
end

return M
