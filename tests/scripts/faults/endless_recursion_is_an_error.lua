local check = require("check")
local M = {}

function M:tick()
    local function deeper(...)
        return 1 + deeper(...)
    end
    local function in_coroutine()
        return 1 + coroutine.wrap(in_coroutine)()
    end
    local function in_gsub()
        return 1 + ("x"):gsub(".", in_gsub)
    end
    local function in_handler()
        error(select(2, xpcall(deeper, in_handler)), 0)
    end
    local own_text = setmetatable({}, { __tostring = tostring })
    for _, recurse in ipairs({ deeper, in_coroutine, in_gsub, in_handler }) do
        check.fails(recurse)
    end
    check.fails(function()
        return self:call("again")
    end, "stack overflow")
    check.fails(function()
        return tostring(own_text)
    end, "stack overflow")
    print("survived") -- expect: survived
end

function M:again()
    self:call("again")
end

return M
