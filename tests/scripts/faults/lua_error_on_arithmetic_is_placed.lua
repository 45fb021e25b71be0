local M = {}

function M:tick()
    self.count = self.absent + 1 -- expect error: absent
end

return M
