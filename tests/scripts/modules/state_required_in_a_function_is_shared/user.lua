local M = {}
M.seen = 0

function M:tick()
    self.seen = require("tally").add()
end

return M
