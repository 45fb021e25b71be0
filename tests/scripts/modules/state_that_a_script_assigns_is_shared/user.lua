local M = {}
local tally = require("tally")
M.seen = 0

function M:tick()
    tally.count = tally.count + 1
    self.seen = tally.count
end

return M
