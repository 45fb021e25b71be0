local M = {}

function M:init()
    print(os.date("%F %T")) -- expect: 1970-01-01 00:00:00
    print(os.time({ year = 2024, month = 2, day = 29, hour = 0 })) -- expect: 1709164800
    for time = -2e9, 9e9, 98765432 do
        assert(os.time(os.date("*t", time)) == time)
    end
end

return M
