local M = {}
M.empty = {} -- expect warning: empty
M.mixed = { 1, "a" } -- expect warning: mixed
M.deep = { a = { b = { c = 1 } } } -- expect warning: deep
M._quiet = {}

function M:init()
    print(#self.empty, self.mixed[2], self.deep.a.b.c) -- expect: 0	a	1
end

return M
