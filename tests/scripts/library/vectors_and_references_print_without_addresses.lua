local M = {}

function M:tick()
    for _, value in ipairs({ self, self:parent(), toast.load("main.lua"), quat.identity(), color3(1, 0, 0) }) do
        assert(not tostring(value):find("0x") and not ("%s"):format(value):find("cdata"), tostring(value))
    end
    print("done") -- expect: done
end

return M
