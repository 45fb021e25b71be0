local M = {}

local function guard(name)
    return setmetatable({}, {
        __close = function(_, raised)
            print(name, raised and raised:match("%a+$"))
        end,
    })
end

function M:init()
    -- expect: inner	task
    -- expect: outer	task
    self:start(function()
        local _ <close> = guard("outer")
        local _ <close> = guard("inner")
        error("task") -- expect error: task
    end)
end

function M:tick()
    local _ <close> = guard("call") -- expect: call	tick
    error("tick") -- expect error: tick
end

return M
