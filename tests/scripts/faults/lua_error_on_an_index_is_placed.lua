local M = {}

function M:tick()
    self.count = self.absent.value -- expect error: absent
end

return M
