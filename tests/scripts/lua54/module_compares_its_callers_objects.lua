local check, generic = require("check"), require("generic")
local M = {}

local function always()
    return true
end

function M:init()
    local ranked = { __eq = always, __lt = always }
    local a, b = setmetatable({}, ranked), setmetatable({}, ranked)
    print(generic.same({}, a), generic.before(a, b)) -- expect: true	true
    check.fails(function()
        generic.before(a, 1)
    end, "not supported")
end

return M
