local check = require("check")
local M = {}

function M:tick()
    for _, slot in ipairs({ "", "../game", "a/b", "a\0b" }) do
        check.fails(function()
            toast.store(slot, {})
        end)
        check.fails(function()
            toast.restore(slot)
        end)
    end
    print("done") -- expect: done
end

return M
