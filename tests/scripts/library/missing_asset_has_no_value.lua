local M = {}

function M:init()
    print(toast.load("absent.png"):hasValue()) -- expect: false
end
-- expect warning anywhere: absent.png

return M
