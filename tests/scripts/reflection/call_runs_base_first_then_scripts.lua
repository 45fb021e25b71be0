-- type: Herald
local M = {}

function M:announce()
    print("script")
    return 3
end

function M:load()
    print(self:call("announce"))
end
-- expect: C++ Probe
-- expect: C++ Herald
-- expect: script
-- expect: 3
-- expect: C++ init
-- expect: C++ tick
-- expect: C++ destroy

return M
