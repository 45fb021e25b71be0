local M = {}

function M:lateTick()
    for _, link in ipairs(self:children()) do
        assert(link.pokes == 1)
    end
    print("done") -- expect: done
end

return M
