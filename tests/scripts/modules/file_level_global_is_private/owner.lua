local M = {}

function M:init()
    for _ = 1, 20 do
        local twin = self:create("twin.toml")
        assert(twin:bump() == 1 and twin:bump() == 2 and twin:peek() == nil)
    end
    print("done") -- expect: done
end

return M
