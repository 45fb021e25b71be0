local M = {}

function M:tick()
    local far, sum = self:find("node://world/far"), 0

    local function upTo3(_, last)
        if last < 3 then return far:mirror(last + 1) end
    end
    for index in upTo3, nil, 0 do
        sum = sum + index
    end
    print(sum) -- expect: 6
end

return M
