local M = {}

function M:work()
    for _ = 1, 1e4 do
        math.random()
    end
end

function M:destroy()
    print("still on") -- expect: still on
end

return M
