local M = {}
local maths = require("lib.maths")

function M:tick()
    assert(maths.double(2) == 4 and require("lib.maths") == maths)
    print("done") -- expect: done
end

return M
