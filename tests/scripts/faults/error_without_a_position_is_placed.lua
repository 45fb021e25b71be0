local M = {}

function M:tick()
    error("bare", 0) -- expect error: bare
end

function M:lateTick()
    assert(self.absent) -- expect error: assertion
end

return M
