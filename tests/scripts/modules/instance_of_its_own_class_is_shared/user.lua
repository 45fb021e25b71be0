local M = {}
local tally = require("tally")
M.seen = 0

function M:tick()
    self.seen = tally:add()
end

return M
