local M = {}

function M:tick()
    local far = self:find("node://world/far")
    print(setmetatable({}, {
        __tostring = function()
            return far:describe()
        end,
    })) -- expect: 3,1,2 4
end

return M
