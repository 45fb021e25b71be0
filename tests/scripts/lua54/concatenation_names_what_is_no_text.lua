local M = {}

function M:init()
    print("a" .. 1 .. "b" .. 2 .. "c" .. self.title .. "d") -- expect error: concatenate a nil value (field 'title')
end

return M
