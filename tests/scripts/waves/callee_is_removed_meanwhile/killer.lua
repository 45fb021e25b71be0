local M = {}

function M:tick()
    if Time.frame() == 0 then assert(self:find("node://root/victim"):remove()) end
end

return M
