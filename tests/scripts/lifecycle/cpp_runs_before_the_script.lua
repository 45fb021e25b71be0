-- type: Herald
local M = {}

for _, phase in ipairs({ "init", "tick", "destroy" }) do
    M[phase] = function()
        print(phase)
    end
end
-- expect: C++ init
-- expect: init
-- expect: C++ tick
-- expect: tick
-- expect: C++ destroy
-- expect: destroy

return M
