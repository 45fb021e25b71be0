local M = {}

M.a, M.b, M.c, M.d, M.e = 1, 2, 3, 4, 5

-- One for each key, since the hidden one may come anywhere in their order.
local walkers = {}
for count = 1, 5 do
    walkers[count] = coroutine.wrap(function()
        for key in pairs(M) do
            coroutine.yield(key)
        end
    end)
    for _ = 1, count do
        walkers[count]()
    end
end

function M:init()
    for _, walker in ipairs(walkers) do
        for _ = 1, 8 do
            local _, key = pcall(walker)
            assert(not tostring(key):find("^address"), key)
        end
    end
    print("hidden") -- expect: hidden
end

return M
