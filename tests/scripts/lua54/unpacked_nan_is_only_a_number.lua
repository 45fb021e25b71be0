local M = {}

function M:init()
    -- LuaJIT keeps tables and strings in bit patterns such as these.
    for high = 0xF0, 0xFF do
        local double = string.unpack(">d", string.char(0xFF, high) .. "\x80\1\2\3\4\5")
        local single = string.unpack(">f", string.char(0xFF, high) .. "\1\2")
        assert(type(double) == "number" and double ~= double and type(single) == "number" and single ~= single)
    end
    print(string.unpack(">d", "\xFF\xF0\0\0\0\0\0\0")) -- expect: -inf	9
end

return M
