local check = require("check")
local M = {}

function M:tick()
    toast.store("game", { gold = 1 })
    local loop = {}
    loop.again = loop
    for _, bad in ipairs({ { self }, { [self:parent()] = 1 }, { print }, loop }) do
        check.fails(function()
            toast.store("game", bad)
        end)
    end
    assert(toast.restore("game").gold == 1)
    print("done") -- expect: done
end

return M
