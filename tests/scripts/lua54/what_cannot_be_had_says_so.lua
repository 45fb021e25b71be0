local check = require("check")
local M = {}

function M:init()
    local past = 2 ^ 60
    for _, action in ipairs({
        function() return past % 10 end,
        function() return past | 1 end,
        function() return 1 << 62 end,
        function() return 1.0 // 0 end,
        function() return ("%d"):format(past) end,
        function() return tonumber("9007199254740993") end,
        function() return string.unpack("j", "\1\0\0\0\0\0\0\64") end,
        function() return table.unpack({}, 1, 9000) end,
        function() return setmetatable({}, { __gc = print }) end,
        function() return setmetatable({}, { __call = {} }) end,
        function() return io.open("file") end,
        function() return os.getenv("HOME") end,
        function() return string.dump(print) end,
        function() return debug.getinfo(1) end,
    }) do
        check.fails(action, "main.lua:", "not supported")
    end
    print(io, os.getenv, past % 1) -- expect: nil	nil	0
end

return M
