-- Both results come through one buffer, and the second must not replace the first once the loop is compiled.
local M = {}

function M:init()
    local child, mistakes = self:create("Node"), 0
    for _ = 1, 2000 do
        if child:uid() == self:uid() then mistakes = mistakes + 1 end
    end
    print(mistakes) -- expect: 0
end

return M
