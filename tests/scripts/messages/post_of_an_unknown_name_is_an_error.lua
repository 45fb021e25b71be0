local M = {}

function M:tick()
    self:find("node://root/peer"):post("haer")
end
-- expect error anywhere: haer

return M
