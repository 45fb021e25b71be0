-- expect: main.lua or one of its modules names load, whose code cannot be foreseen, so it runs serially
local M = {}

function M:tick()
    print(load("return 1")()) -- expect: 1
end

return M
