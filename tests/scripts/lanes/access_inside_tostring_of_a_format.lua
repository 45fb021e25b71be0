local M = {}

function M:tick()
    local far = self:find("node://world/far")
    local shown = setmetatable({}, {
        __tostring = function()
            return far:describe()
        end,
    })
    print(("<%s>"):format(shown)) -- expect: <3,1,2 4>
end

return M
