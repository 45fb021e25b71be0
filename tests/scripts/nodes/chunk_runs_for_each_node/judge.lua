local M = {}

function M:lateTick()
    print(#self:parent():find("twin_40").list) -- expect: 2
end

return M
